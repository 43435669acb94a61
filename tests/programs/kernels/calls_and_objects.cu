// flags:
// flags: -G
// Structures as parameters, recursion, function pointers, virtual functions and the device heap.
#include "check.cuh"

constexpr int threads = 40;

struct Settings {
  char tag;
  double scale;
  int table[50];
};

__constant__ int weights[4] = {1, 10, 100, 1000};
__device__ int sum = 7;

__global__ void useParameters(char small, Settings settings, bool flag, float4 vector,
                              int *output) {
  unsigned rank = threadIdx.x;
  // Each thread has a copy of its own.
  settings.table[3] += static_cast<int>(rank);
  output[rank] = settings.table[rank] * static_cast<int>(settings.scale) + settings.tag + small +
                 flag + static_cast<int>(vector.w) + weights[rank % 4];
}

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int twice(int n) { return 2 * n; }
__device__ int plusRank(int n) { return n + static_cast<int>(threadIdx.x); }
__device__ int (*functions[])(int) = {fibonacci, twice, plusRank};

__global__ void callThroughPointers(int *output) {
  output[threadIdx.x] = functions[threadIdx.x % 3](10);
}

struct Shape {
  __device__ virtual int area() const = 0;
  __device__ virtual ~Shape() { atomicAdd(&sum, 1); }
};

struct Square : Shape {
  __device__ explicit Square(int side) : side(side) {}
  __device__ int area() const override { return side * side; }
  int side;
};

struct Point : Shape {
  __device__ int area() const override { return 0; }
};

struct Owner {
  Shape *shape;
};

__global__ void createShapes(Owner *owners) {
  int rank = static_cast<int>(threadIdx.x);
  owners[rank].shape = rank % 2 != 0 ? static_cast<Shape *>(new Square(rank)) : new Point;
}

__global__ void useShapes(Owner *owners, int *output) {
  output[threadIdx.x] = owners[threadIdx.x].shape->area();
  delete owners[threadIdx.x].shape;
}

__global__ void exhaustHeap(size_t size, int *output) {
  void *volatile tooLarge = malloc(size);
  output[threadIdx.x] = tooLarge == nullptr;
}

__global__ void tellSpacesApart(int *output) {
  __shared__ int inShared;
  int inLocal = 0;
  const void *volatile pointers[] = {output, &inShared, weights, &inLocal};
  const void *pointer = pointers[threadIdx.x % 4];
  output[threadIdx.x] = static_cast<int>(__isShared(pointer) + 2 * __isLocal(pointer));
}

/// Dividing by zero gives some value, and the kernel goes on.
__global__ void divide(int lowest, int *output) {
  int divisor = static_cast<int>(threadIdx.x) - 2;
  int quotient = lowest / divisor;
  output[threadIdx.x] = divisor > 0 ? quotient : quotient * (lowest & 1);
}

int main() {
  must(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
  Buffer<int> output(threads);
  auto expectEach = [&](const char *what, auto wanted) {
    std::vector<int> got = output.read();
    for (int rank = 0; rank < threads; ++rank)
      expect_equal(what, got[rank], wanted(rank));
  };

  Settings settings = {5, 3, {}};
  for (int index = 0; index < 50; ++index)
    settings.table[index] = index;
  useParameters<<<1, threads>>>(2, settings, true, make_float4(0, 0, 0, 9), output.ptr);
  expectEach("parameters", [](int rank) {
    constexpr int weight[] = {1, 10, 100, 1000};
    return (rank == 3 ? 6 : rank) * 3 + 17 + weight[rank % 4];
  });

  callThroughPointers<<<1, threads>>>(output.ptr);
  expectEach("function pointers", [](int rank) {
    return rank % 3 == 0 ? 55 : rank % 3 == 1 ? 20 : 10 + rank;
  });

  Buffer<Owner> owners(threads);
  createShapes<<<1, threads>>>(owners.ptr);
  useShapes<<<1, threads>>>(owners.ptr, output.ptr);
  expectEach("virtual functions", [](int rank) { return rank % 2 * rank * rank; });
  int destroyed = 0;
  must(cudaMemcpyFromSymbol(&destroyed, sum, sizeof destroyed));
  expect_equal("destructors", destroyed, 7 + threads);

  exhaustHeap<<<1, threads>>>(size_t{1} << 30, output.ptr);
  expectEach("malloc past the heap's limit", [](int) { return 1; });
  tellSpacesApart<<<1, threads>>>(output.ptr);
  expectEach("address spaces", [](int rank) { return rank % 4 == 1 ? 1 : rank % 4 == 3 ? 2 : 0; });
  divide<<<1, threads>>>(INT_MIN, output.ptr);
  expectEach("division", [](int rank) { return rank > 2 ? INT_MIN / (rank - 2) : 0; });
  return finish();
}

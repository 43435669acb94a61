// flags:
// Managed, pinned, registered and pitched memory, and symbols.
#include "status.cuh"

#include <numeric>

__constant__ int offsets[4] = {1, 2, 3, 4};
static __device__ int visits = 5;

__global__ void addOffsets(int *values) {
  values[threadIdx.x] += offsets[threadIdx.x % 4];
  atomicAdd(&visits, 1);
}

// It runs before main, and after the file's kernels are registered.
static const int earlyResult = [] {
  Buffer<int> value(1);
  addOffsets<<<1, 1>>>(value.ptr);
  return value.read()[0];
}();

void expectKind(const void *pointer, cudaMemoryType wanted) {
  cudaPointerAttributes attributes = {};
  must(cudaPointerGetAttributes(&attributes, pointer));
  expect_equal("the kind of memory", attributes.type, wanted);
}

void expectShared(const char *what, int *onHost, int *onDevice) {
  std::iota(onHost, onHost + 8, 0);
  addOffsets<<<1, 8>>>(onDevice);
  wait_for_kernel();
  for (int i = 0; i < 8; ++i)
    expect_equal(what, onHost[i], i + i % 4 + 1);
}

void checkHostVisibleMemory() {
  int *managed = nullptr;
  must(cudaMallocManaged(&managed, 32));
  must(cudaMemPrefetchAsync(managed, 32, {cudaMemLocationTypeDevice, 0}, 0));
  must(cudaDeviceSynchronize());
  expectKind(managed + 1, cudaMemoryTypeManaged);
  expectShared("managed memory", managed, managed);
  must(cudaFree(managed));

  int *pinned = nullptr;
  must(cudaMallocHost(&pinned, 32));
  expectKind(pinned, cudaMemoryTypeHost);
  expectShared("pinned memory", pinned, pinned);
  must(cudaFreeHost(pinned));

  alignas(4096) static int own[1024];
  int *mapped = nullptr;
  expectKind(own, cudaMemoryTypeUnregistered);
  must(cudaHostRegister(own, sizeof own, cudaHostRegisterMapped));
  EXPECT_STATUS(cudaHostRegister(own, sizeof own, 0), cudaErrorHostMemoryAlreadyRegistered);
  must(cudaHostGetDevicePointer(&mapped, own + 16, 0));
  expectShared("registered memory", own + 16, mapped);
  must(cudaHostUnregister(own));
}

void checkPitchedMemory() {
  constexpr size_t width = 10, height = 4, depth = 3;
  std::vector<char> source(width * height * depth), result(source.size());
  std::iota(source.begin(), source.end(), 0);
  cudaExtent whole = make_cudaExtent(width, height, depth);
  cudaPitchedPtr box = {};
  must(cudaMalloc3D(&box, whole));
  expectKind(box.ptr, cudaMemoryTypeDevice);
  must(cudaMemset3D(box, 120, whole));

  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(source.data(), width, width, height);
  copy.dstPtr = box;
  copy.srcPos = copy.dstPos = make_cudaPos(2, 1, 1);
  copy.extent = make_cudaExtent(5, 2, 2);
  copy.kind = cudaMemcpyHostToDevice;
  must(cudaMemcpy3D(&copy));
  must(cudaMemset2D(box.ptr, box.pitch, 121, 1, height * depth));
  must(cudaMemcpy2D(result.data(), width, box.ptr, box.pitch, width, height * depth,
                    cudaMemcpyDeviceToHost));
  for (size_t i = 0; i < result.size(); ++i) {
    size_t x = i % width, y = i / width % height, z = i / width / height;
    bool wasCopied = x >= 2 && x < 7 && y >= 1 && y < 3 && z >= 1;
    expect_equal("pitched memory", result[i], wasCopied ? source[i] : x == 0 ? 121 : 120);
  }
  must(cudaFree(box.ptr));
}

void checkSymbols() {
  int newOffset = 50;
  must(cudaMemcpyToSymbol(offsets, &newOffset, sizeof newOffset, sizeof(int)));
  Buffer<int> values(2);
  addOffsets<<<1, 2>>>(values.ptr);
  expect_equal("a constant that the host changed", values.read()[1], 50);

  size_t size = 0;
  void *address = nullptr;
  int count = 0;
  must(cudaGetSymbolSize(&size, offsets));
  must(cudaGetSymbolAddress(&address, visits));
  must(cudaMemcpy(&count, address, sizeof count, cudaMemcpyDefault));
  expect_equal("a symbol's size", size, sizeof(int[4]));
  expect_equal("a static device variable", count, 5 + 1 + 3 * 8 + 2);
}

void checkReset() {
  must(cudaDeviceReset());
  int count = 0;
  must(cudaMemcpyFromSymbol(&count, visits, sizeof count));
  expect_equal("a variable after a reset", count, 5);
}

int main() {
  expect_equal("a launch before main", earlyResult, 1);
  checkHostVisibleMemory();
  checkPitchedMemory();
  checkSymbols();
  checkReset();
  return finish();
}

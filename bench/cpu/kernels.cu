// The CUDA side of bench/cpu/compare.py, written as for a GPU.
#include "Problems.h"

constexpr int threads = 256;
constexpr int tile = 16;

__device__ int globalIndex() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void priceAll(const Option *options, Prices *prices, int count) {
  int i = globalIndex();
  if (i < count)
    price(options[i], prices[i].call, prices[i].put);
}

__global__ void saxpy(float a, const float *x, float *y, int count) {
  int i = globalIndex();
  if (i < count)
    y[i] += a * x[i];
}

__global__ void heatStep(const float *heat, float *next) {
  int x = globalIndex();
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x > 0 && x < plateSide - 1 && y > 0 && y < plateSide - 1)
    next[y * plateSide + x] = diffuse(heat, y * plateSide + x);
}

__global__ void mandelbrot(float *picture) {
  int i = globalIndex();
  picture[i] = escapeTime(i % pictureSide, i / pictureSide);
}

__global__ void sumPotentials(const Body *bodies, float *sums, int count) {
  int i = globalIndex();
  float sum = 0;
  for (int other = 0; other < count; ++other)
    sum += potential(bodies[i], bodies[other]);
  sums[i] = sum;
}

__global__ void reduce(const float *values, float *sums, int count) {
  __shared__ float partial[threads];
  int i = globalIndex();
  partial[threadIdx.x] = i < count ? values[i] : 0;
  __syncthreads();
  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (threadIdx.x < half)
      partial[threadIdx.x] += partial[threadIdx.x + half];
    __syncthreads();
  }
  if (threadIdx.x == 0)
    sums[blockIdx.x] = partial[0];
}

__global__ void multiplyByTiles(const float *a, const float *b, float *c, int n) {
  __shared__ float left[tile][tile];
  __shared__ float right[tile][tile];
  int row = blockIdx.y * tile + threadIdx.y;
  int column = blockIdx.x * tile + threadIdx.x;
  float sum = 0;
  for (int first = 0; first < n; first += tile) {
    left[threadIdx.y][threadIdx.x] = a[row * n + first + threadIdx.x];
    right[threadIdx.y][threadIdx.x] = b[(first + threadIdx.y) * n + column];
    __syncthreads();
    for (int k = 0; k < tile; ++k)
      sum += left[threadIdx.y][k] * right[k][threadIdx.x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

__global__ void sumPotentialsByTiles(const Body *bodies, float *sums, int count) {
  __shared__ Body nearby[threads];
  Body self = bodies[globalIndex()];
  float sum = 0;
  for (int first = 0; first < count; first += threads) {
    nearby[threadIdx.x] = bodies[first + threadIdx.x];
    __syncthreads();
    for (const Body &other : nearby)
      sum += potential(self, other);
    __syncthreads();
  }
  sums[globalIndex()] = sum;
}

__global__ void softmaxByWarps(const float *input, float *output, int columns) {
  int first = globalIndex() / 32 * columns;
  int lane = threadIdx.x % 32;
  float sum = 0;
  for (int j = lane; j < columns; j += 32)
    sum += output[first + j] = expf(input[first + j]);
  for (int step = 16; step > 0; step /= 2)
    sum += __shfl_xor_sync(0xffffffff, sum, step);
  for (int j = lane; j < columns; j += 32)
    output[first + j] /= sum;
}

static void must(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(2);
}

void *allocateBytes(size_t size) {
  void *memory = nullptr;
  must(cudaMallocManaged(&memory, size));
  return memory;
}

void finishWork() {
  must(cudaGetLastError());
  must(cudaDeviceSynchronize());
}

int main() {
  auto blocksFor = [](int count) { return (count + threads - 1) / threads; };
  const Option *options = randomArray<Option>(optionCount);
  const Body *bodies = randomArray<Body>(bodyCount);
  const float *in = randomArray(vectorLength);
  float *out = randomArray(vectorLength);

  measure("saxpy", out, vectorLength,
          [&] { saxpy<<<blocksFor(vectorLength), threads>>>(0.5F, in, out, vectorLength); });
  measure("heat_step", out, plateSide * plateSide,
          [&] { heatStep<<<dim3(plateSide / 32, plateSide / 8), dim3(32, 8)>>>(in, out); });
  measure("option_pricing", out, 2 * optionCount, [&] {
    priceAll<<<blocksFor(optionCount), threads>>>(options, reinterpret_cast<Prices *>(out),
                                                  optionCount);
  });
  measure("mandelbrot", out, pictureSide * pictureSide,
          [&] { mandelbrot<<<blocksFor(pictureSide * pictureSide), threads>>>(out); });
  measure("potentials", out, bodyCount,
          [&] { sumPotentials<<<blocksFor(bodyCount), threads>>>(bodies, out, bodyCount); });
  measure("reduction", out, blocksFor(vectorLength),
          [&] { reduce<<<blocksFor(vectorLength), threads>>>(in, out, vectorLength); });
  measure("tiled_product", out, matrixSide * matrixSide, [&] {
    multiplyByTiles<<<dim3(matrixSide / tile, matrixSide / tile), dim3(tile, tile)>>>(
        in, in + matrixSide * matrixSide, out, matrixSide);
  });
  measure("tiled_potentials", out, bodyCount,
          [&] { sumPotentialsByTiles<<<blocksFor(bodyCount), threads>>>(bodies, out, bodyCount); });
  measure("warp_softmax", out, softmaxRows * softmaxColumns / 3, [&] {
    softmaxByWarps<<<blocksFor(32 * softmaxRows), threads>>>(in, out, softmaxColumns);
  });
}

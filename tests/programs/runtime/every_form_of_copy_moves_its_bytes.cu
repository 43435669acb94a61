// flags:
// Each chain of copies takes the same bytes from the host and back.
#include "graphs.cuh"

#include <array>
#include <numeric>

constexpr size_t width = 16, height = 4, size = width * height;
using Bytes = std::array<char, size>;

__device__ char symbol[size];

static Bytes source, result;

static bool hasArrived() {
  must(cudaDeviceSynchronize());
  bool isSame = result == source;
  result = {};
  return isSame;
}

static cudaPitchedPtr rowsAt(void *start, size_t pitch = width) {
  return {start, pitch, width, height};
}

static void copyBoxes(cudaStream_t stream) {
  void *pitched = nullptr;
  size_t pitch = 0;
  Buffer<char> first(size), second(size);
  EXPECT_OK(cudaMallocPitch(&pitched, &pitch, width, height));
  cudaMemcpy3DParms box = {nullptr,
                           {},
                           rowsAt(source.data()),
                           nullptr,
                           {},
                           rowsAt(pitched, pitch),
                           {width, height, 1},
                           cudaMemcpyHostToDevice};
  EXPECT_OK(cudaMemcpy3DAsync(&box, stream));
  cudaMemcpy3DPeerParms across = {
      nullptr, {}, rowsAt(pitched, pitch), 0, nullptr, {}, rowsAt(first.ptr), 0, box.extent};
  EXPECT_OK(cudaMemcpy3DPeerAsync(&across, stream));
  EXPECT_OK(cudaMemset3DAsync(rowsAt(pitched, pitch), 9, box.extent, stream));
  EXPECT_OK(cudaMemcpyPeerAsync(second.ptr, 0, first.ptr, 0, size, stream));
  EXPECT_OK(cudaMemcpy3DPeer(&across));
  EXPECT_SAME(first.read()[size - 1], 9);
  EXPECT_OK(cudaMemcpyPeer(first.ptr, 0, second.ptr, 0, size));
  EXPECT_STATUS(cudaMemcpyPeer(first.ptr, 99, second.ptr, 0, size), cudaErrorInvalidDevice);
  EXPECT_OK(cudaMemcpyToSymbolAsync(symbol, first.ptr, size, 0, cudaMemcpyDeviceToDevice, stream));
  EXPECT_OK(
      cudaMemcpyFromSymbolAsync(result.data(), symbol, size, 0, cudaMemcpyDeviceToHost, stream));
  EXPECT_SAME(hasArrived(), true);

  void *to[] = {result.data(), result.data() + width};
  const void *from[] = {first.ptr, second.ptr + width};
  size_t sizes[] = {width, size - width}, firstCopy = 0;
  cudaMemcpyAttributes attributes = {};
  attributes.srcAccessOrder = cudaMemcpySrcAccessOrderStream;
  EXPECT_OK(cudaMemcpyBatchAsync(to, from, sizes, 2, &attributes, &firstCopy, 1, stream));
  EXPECT_SAME(hasArrived(), true);
  EXPECT_STATUS(cudaMemcpyBatchAsync(to, from, sizes, 2, &attributes, &firstCopy, 1, nullptr),
                cudaErrorInvalidValue);
}

static void copyArrays(cudaStream_t stream) {
  cudaChannelFormatDesc format = cudaCreateChannelDesc<int>(), read = {};
  cudaArray_t first = nullptr, second = nullptr;
  EXPECT_OK(cudaMallocArray(&first, &format, width / 4, height, cudaArraySurfaceLoadStore));
  EXPECT_OK(cudaMallocArray(&second, &format, width / 4, height));
  EXPECT_OK(cudaGetChannelDesc(&read, first));
  EXPECT_SAME(read.x == 32 && read.y == 0 && read.f == cudaChannelFormatKindSigned, true);

  // These go on in the next row.
  EXPECT_OK(cudaMemcpyToArray(first, 0, 0, source.data(), 20, cudaMemcpyHostToDevice));
  EXPECT_OK(
      cudaMemcpyToArrayAsync(first, 4, 1, &source[20], size - 20, cudaMemcpyHostToDevice, stream));
  EXPECT_OK(cudaMemcpyArrayToArray(second, 0, 0, first, 0, 0, size, cudaMemcpyDeviceToDevice));
  EXPECT_OK(cudaMemcpyFromArray(result.data(), second, 0, 0, 40, cudaMemcpyDeviceToHost));
  EXPECT_OK(cudaMemcpyFromArrayAsync(&result[40], second, 8, 2, size - 40, cudaMemcpyDeviceToHost,
                                     stream));
  EXPECT_SAME(hasArrived(), true);
  EXPECT_OK(cudaMemcpy2DFromArrayAsync(result.data(), width, second, 0, 0, width, height,
                                       cudaMemcpyDeviceToHost, stream));
  EXPECT_SAME(hasArrived(), true);

  cudaResourceDesc resource = {};
  cudaTextureDesc sampling = {};
  cudaTextureObject_t texture = 0;
  cudaSurfaceObject_t surface = 0;
  resource.res.array.array = first;
  sampling.addressMode[1] = cudaAddressModeBorder;
  EXPECT_OK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  EXPECT_OK(cudaCreateSurfaceObject(&surface, &resource));
  resource = {};
  sampling = {};
  EXPECT_OK(cudaGetTextureObjectTextureDesc(&sampling, texture));
  EXPECT_OK(cudaGetSurfaceObjectResourceDesc(&resource, surface));
  EXPECT_SAME(sampling.addressMode[1], cudaAddressModeBorder);
  EXPECT_SAME(resource.res.array.array, first);
  EXPECT_OK(cudaDestroySurfaceObject(surface));
  size_t most = 0;
  EXPECT_OK(cudaDeviceGetTexture1DLinearMaxWidth(&most, &format, 0));
  EXPECT_SAME(most >= 1 << 27, true);
}

int main() {
  std::iota(source.begin(), source.end(), 1);
  cudaStream_t stream = newStream(cudaStreamDefault);
  copyBoxes(stream);
  copyArrays(stream);
  return finish();
}

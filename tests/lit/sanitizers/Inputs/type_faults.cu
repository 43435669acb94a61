// The kernels of `planted` break the aliasing rule once each, and those of `accepted` don't.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>
#include <cstring>
#include <new>

struct Particle {
  float x, y;
};
struct Velocity {
  float x, y;
};
enum Colour { red, green };

__device__ __noinline__ int readInt(const void *place) { return *static_cast<const int *>(place); }
template <class T> __device__ T *as(void *memory) { return static_cast<T *>(memory); }
extern __shared__ float4 dynamic[];

namespace planted {
__global__ void bitsOfALocal(void *memory) {
  float x = *as<float>(memory);
  as<int>(memory)[1] = *reinterpret_cast<int *>(&x);
}
__global__ void bitsOfAParameter(void *memory, double x) {
  *as<long long>(memory) = *reinterpret_cast<long long *>(&x);
}
__global__ void twoParameters(float *floats, int *ints) {
  floats[threadIdx.x] = 1;
  ints[64 + threadIdx.x] = ints[threadIdx.x];
}
__global__ void halvesOfADouble(void *memory) {
  *as<double>(memory) = 1;
  as<int>(memory)[8] = as<int>(memory)[1];
}
__global__ void shortsAsAWord(void *memory) {
  as<short>(memory)[1] = 1;
  as<unsigned>(memory)[8] = *as<unsigned>(memory);
}
__global__ void longAsLongLong(void *memory) {
  *as<int64_t>(memory) = 1;
  as<long long>(memory)[8] = *as<long long>(memory);
}
__global__ void structsOfOneLayout(void *memory) {
  as<Particle>(memory)->y = 1;
  as<float>(memory)[8] = as<Velocity>(memory)->y;
}
__global__ void vectorsOfTwoWidths(void *memory) {
  as<float2>(memory)->x = 1;
  as<float>(memory)[8] = as<float4>(memory)->x;
}
__global__ void floatsCopiedAsInt4(void *memory) {
  as<float>(memory)[2] = 1;
  as<int4>(memory)[2] = *as<int4>(memory);
}
__global__ void int4ReadAsFloats(void *memory) {
  alignas(16) float row[4];
  *reinterpret_cast<int4 *>(row) = *as<int4>(memory);
  as<float>(memory)[8] = row[threadIdx.x % 4];
}
__global__ void halvesAsAWord(void *memory) {
  alignas(4) __half pair[2];
  pair[0] = pair[1] = as<__half>(memory)[8];
  *as<unsigned>(memory) = *reinterpret_cast<unsigned *>(pair);
}
__global__ void sharedUsedAgainAtOnce(void *memory) {
  *as<float>(memory) = as<float>(dynamic)[threadIdx.x];
  as<int>(dynamic)[threadIdx.x] = 2;
}
__global__ void overwritten(void *memory) {
  as<float>(memory)[threadIdx.x] = 1;
  as<int>(memory)[threadIdx.x] = 2;
}
__global__ void inACallee(void *memory) {
  *as<float>(memory) = 1;
  as<int>(memory)[8] = readInt(memory);
}
__global__ void pointers(void *memory) {
  *as<float *>(memory) = nullptr;
  as<int *>(memory)[8] = *as<int *>(memory);
}
__global__ void pointerAsInteger(void *memory) {
  *as<float *>(memory) = nullptr;
  as<size_t>(memory)[8] = *as<size_t>(memory);
}
__global__ void enumeration(void *memory) {
  *as<Colour>(memory) = green;
  as<int>(memory)[8] = *as<int>(memory);
}
__global__ void throughAUnionsPointers(void *memory) {
  union {
    float real;
    int bits;
  } both;
  float *real = &both.real;
  int *bits = &both.bits;
  *real = threadIdx.x;
  *as<int>(memory) = *bits;
}
__global__ void onTheHeap(void *memory) {
  double *own = new double(threadIdx.x);
  *as<float>(memory) = *reinterpret_cast<float *>(own);
  delete own;
}
__global__ void acrossABarrier(void *memory) {
  __shared__ float tile[32];
  tile[threadIdx.x] = 1;
  __syncthreads();
  as<int>(memory)[threadIdx.x] = reinterpret_cast<int *>(tile)[31 - threadIdx.x];
}
} // namespace planted

namespace accepted {
__global__ void float4OverFloats(void *memory) {
  alignas(16) float row[4];
  *reinterpret_cast<float4 *>(row) = *as<float4>(memory);
  row[threadIdx.x % 4] += 1;
  as<float>(memory)[8] = reinterpret_cast<float4 *>(row)->y + (&as<float4>(memory)->x)[1];
  *as<float4>(memory) = *reinterpret_cast<float4 *>(row);
}
__global__ void wideCopyBeforeABarrier(void *memory) {
  dynamic[threadIdx.x] = {};
  __syncthreads();
  as<int4>(dynamic)[threadIdx.x] = as<int4>(memory)[threadIdx.x];
  __syncthreads();
  as<float>(memory)[threadIdx.x] = as<__half>(dynamic)[threadIdx.x];
}
__global__ void sharedInPartsAndPhases(void *memory) {
  float *floats = as<float>(dynamic);
  int *ints = as<int>(floats + 32);
  floats[threadIdx.x] = ints[threadIdx.x] = 1;
  __syncwarp();
  double sum = floats[31 - threadIdx.x] + ints[0];
  __syncthreads();
  as<double>(dynamic)[threadIdx.x] = sum;
  __syncthreads();
  as<double>(memory)[threadIdx.x] = as<double>(dynamic)[0];
}
__global__ void lawfulPuns(void *memory) {
  float x = threadIdx.x;
  union {
    float real;
    int bits;
  } both = {x};
  int bits = 0;
  memcpy(&bits, &x, sizeof x);
  *as<unsigned>(memory) = both.bits + bits + __float_as_int(x) + *as<unsigned char>(&x);
  as<int>(memory)[1] = *as<int>(memory);
}
__global__ void atomicsOnBits(void *memory) {
  *as<float>(memory) = 1;
  atomicMax(as<int>(memory), 2);
  as<float>(memory)[1] = *as<float>(memory);
}
template <class T> __device__ __noinline__ T throughTheStack(T value) {
  T row[4] = {value, value, value, value};
  T *own = new T(row[threadIdx.x % 4]);
  value = *own;
  delete own;
  return value;
}
__global__ void memoryUsedAgain(void *memory) {
  as<float>(memory)[threadIdx.x] = throughTheStack(1) + throughTheStack(2.F) + throughTheStack(3);
}
__global__ void shortFloats(void *memory) {
  __half2 sum = __hfma2(*as<__half2>(memory), __float2half2_rn(2), __halves2half2(1, 2));
  atomicAdd(as<__half2>(memory), sum);
  as<unsigned>(memory)[16] = *reinterpret_cast<unsigned *>(&sum);
  as<__nv_bfloat16>(memory)[8] = __hadd(__float2bfloat16(__low2float(sum)), __float2bfloat16(1));
}
} // namespace accepted

int main(int argumentCount, char **) {
  void *memory = nullptr;
  cudaMalloc(&memory, 1024);
  auto launch = [&](auto kernel, auto... arguments) {
    cudaMemset(memory, 0, 1024);
    kernel<<<3, 32, 512>>>(arguments...);
  };
  using namespace accepted;
  for (auto kernel : {float4OverFloats, wideCopyBeforeABarrier, sharedInPartsAndPhases, lawfulPuns,
                      atomicsOnBits, memoryUsedAgain, shortFloats})
    launch(kernel, memory);
  using namespace planted;
  for (int round = 0; argumentCount > 1 && round < 2; ++round) {
    launch(bitsOfALocal, memory);
    launch(bitsOfAParameter, memory, 1.);
    launch(twoParameters, static_cast<float *>(memory), static_cast<int *>(memory));
    for (auto kernel : {halvesOfADouble, shortsAsAWord, longAsLongLong, structsOfOneLayout,
                        vectorsOfTwoWidths, floatsCopiedAsInt4, int4ReadAsFloats, halvesAsAWord,
                        sharedUsedAgainAtOnce, overwritten, inACallee, pointers, pointerAsInteger,
                        enumeration, throughAUnionsPointers, onTheHeap, acrossABarrier})
      launch(kernel, memory);
  }
  return cudaDeviceSynchronize();
}

// Each case has one fault. A line that ends in a case's name is the one to be reported.
#include <cuda_pipeline.h>

#include <cstdio>
#include <cstring>
#include <functional>
#include <map>
#include <string>

__global__ void fill(float *to, int count) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index <= count)
    to[index] = 1; // past_the_end
}
__global__ void difference(const int *from, int *to) {
  int index = threadIdx.x;
  to[index] = from[index] - from[index - 1]; // before_the_start
}
__global__ void readOne(const int *from, int *to, int index) {
  *to = from[index]; // far_away after_free after_free_async after_free_host after_unregister host_pointer null_pointer
}
__global__ void wideLoad(const float *from, float4 *to) {
  *to = *reinterpret_cast<const float4 *>(from); // misaligned_vector straddles_the_end
}
__global__ void wordInBytes(char *bytes) {
  *reinterpret_cast<int *>(bytes + 2) = 1; // misaligned_word
}
__global__ void count(int *bins, int bin) {
  atomicAdd(&bins[bin], 1); // atomic variable_by_its_address
}
__global__ void halo(int *to) {
  __shared__ int tile[32], other[32];
  tile[threadIdx.x] = other[threadIdx.x] = threadIdx.x;
  __syncthreads();
  to[threadIdx.x] = tile[threadIdx.x + 1] + other[0]; // shared
}
__global__ void transpose(int *to, int row) {
  __shared__ int tile[4][8], other[1024];
  other[threadIdx.x] = 0;
  tile[row][threadIdx.x] = 1; // shared_into_its_neighbour
  __syncthreads();
  *to = tile[0][0] + other[row];
}
__global__ void stage(float *to) {
  extern __shared__ float staged[];
  staged[threadIdx.x] = 1; // dynamic_shared
  __syncthreads();
  *to = staged[0];
}
__global__ void copyAhead(const float *from, int offset) {
  __shared__ float4 staged[4];
  __pipeline_memcpy_async(&staged[0], from + offset, 16); // async_copy
  __pipeline_commit();
  __pipeline_wait_prior(0);
}
__global__ void history(int *to, int depth) {
  int past[4];
  for (int index = 0; index < depth; ++index)
    past[index] = index; // local
  *to = past[*to];
}
__device__ __noinline__ int last(const int *values, int count) {
  return values[count]; // local_in_a_callee
}
__global__ void callLast(int *to) {
  int values[3] = {to[0], to[1], to[2]};
  *to = last(values, 3);
}
__device__ __noinline__ void leak(int **place, int seed) {
  int temporary[2] = {seed, seed};
  *place = temporary;
}
__global__ void useLeaked(int **place, int *to) {
  leak(place, *to);
  *to = **place; // after_return
}
__constant__ float weights[4];
__device__ int totals[64];
__global__ void weigh(float *to, int index) {
  *to = weights[index]; // constant
}
__global__ void onHeap(int *to, int index, bool frees) {
  int *own = new int[4];
  if (frees)
    delete[] own;
  *to = own[index]; // heap heap_after_free
}
__global__ void copyRow(char *to, const char *from, size_t size) {
  memcpy(to, from, size); // long_copy
}
__global__ void sineAndCosine(float *sines, float *cosines, int index) {
  sincosf(*sines, sines, cosines + index); // math_result
}

template <class T> static T *onDevice(size_t count) {
  T *memory = nullptr;
  cudaMalloc(&memory, count * sizeof(T));
  cudaMemset(memory, 0, count * sizeof(T));
  return memory;
}

__global__ void loadTile(int *to) {
  __shared__ __align__(16) short rows[8][10];
  auto row = static_cast<unsigned>(__cvta_generic_to_shared(rows[threadIdx.x % 8]));
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(*to) : "r"(row));
}

int main(int, char **arguments) {
  int *out = onDevice<int>(32), *ints = onDevice<int>(32), *neighbour = onDevice<int>(32);
  float *floats = onDevice<float>(100);
  int onHost[4] = {};
  std::map<std::string, std::function<void()>> cases = {
      {"none", [&] { fill<<<4, 32>>>(floats, 99); }},
      {"past_the_end", [&] { fill<<<4, 32>>>(floats, 100); }},
      {"before_the_start", [&] { difference<<<1, 32>>>(ints, out); }},
      {"far_away", [&] { readOne<<<64, 64>>>(ints, neighbour, 128); }},
      {"after_free",
       [&] {
         cudaFree(ints);
         onDevice<int>(32);
         readOne<<<1, 1>>>(ints, out, 3);
       }},
      {"after_free_async",
       [&] {
         int *other = nullptr;
         cudaMallocAsync(&ints, 64, nullptr);
         difference<<<1, 1>>>(ints + 1, out);
         cudaFreeAsync(ints, nullptr);
         cudaMallocAsync(&other, 64, nullptr);
         readOne<<<1, 1>>>(ints, out, 0);
       }},
      {"after_free_host",
       [&] {
         cudaMallocHost(&ints, 64);
         cudaFreeHost(ints);
         readOne<<<1, 1>>>(ints, out, 0);
       }},
      {"after_unregister",
       [&] {
         cudaHostRegister(onHost, sizeof onHost, 0);
         difference<<<1, 1>>>(onHost + 1, out);
         cudaHostUnregister(onHost);
         readOne<<<1, 1>>>(onHost, out, 0);
       }},
      {"host_pointer", [&] { readOne<<<1, 1>>>(onHost, out, 0); }},
      {"null_pointer", [&] { readOne<<<1, 1>>>(nullptr, out, 2); }},
      {"misaligned_vector", [&] { wideLoad<<<1, 1>>>(floats + 1, onDevice<float4>(1)); }},
      {"straddles_the_end", [&] { wideLoad<<<1, 1>>>(onDevice<float>(3), onDevice<float4>(1)); }},
      {"misaligned_word", [&] { wordInBytes<<<1, 1>>>(onDevice<char>(8)); }},
      {"atomic", [&] { count<<<8, 32>>>(ints, 32); }},
      {"shared", [&] { halo<<<1, 32>>>(out); }},
      {"shared_into_its_neighbour", [&] { transpose<<<1, 8>>>(out, 40); }},
      {"dynamic_shared", [&] { stage<<<1, 32, 32>>>(floats); }},
      {"async_copy", [&] { copyAhead<<<1, 1>>>(floats, 100); }},
      {"misaligned_async_copy", [&] { copyAhead<<<1, 1>>>(floats, 1); }},
      {"misaligned_rows", [&] { loadTile<<<1, 32>>>(out); }},
      {"local", [&] { history<<<1, 1>>>(out, 5); }},
      {"local_in_a_callee", [&] { callLast<<<1, 1>>>(out); }},
      {"after_return", [&] { useLeaked<<<1, 1>>>(onDevice<int *>(1), out); }},
      {"constant", [&] { weigh<<<1, 1>>>(floats, 4); }},
      {"variable_by_its_address",
       [&] {
         cudaGetSymbolAddress(reinterpret_cast<void **>(&ints), totals);
         count<<<1, 1>>>(ints, 64);
       }},
      {"heap", [&] { onHeap<<<1, 1>>>(out, 4, false); }},
      {"heap_after_free", [&] { onHeap<<<1, 1>>>(out, 0, true); }},
      {"long_copy", [&] { copyRow<<<1, 1>>>(onDevice<char>(9), onDevice<char>(10), 10); }},
      {"math_result", [&] { sineAndCosine<<<1, 1>>>(floats, floats, 100); }},
  };
  cases.at(arguments[1])();
  std::puts(cudaGetErrorName(cudaDeviceSynchronize()));
}

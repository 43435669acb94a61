// Each argument names a kernel to run, or another thing to do. No result is copied to the host.
#include <cstdlib>
#include <string>

template <class T> __device__ T residual(T x, T y) { return x * x - y; }

__global__ void wide(double *out, const float *in) {
  reinterpret_cast<long long *>(out)[threadIdx.x] = residual(in[threadIdx.x], in[9]) * 1e15;
}
__global__ void summed(double *out, const float *in) {
  float sum = residual(in[threadIdx.x], in[9]);
  if (threadIdx.x > 8)
    atomicAdd(out, sum);
}
// A GPU's lanes take turns in the loop; a CPU's threads each run theirs to the end.
__global__ void order(double *out, const float *in) {
  auto *sums = reinterpret_cast<float *>(out);
  for (int i = 0; i < 100; ++i) {
    atomicAdd(&sums[0], 1.F);
    atomicAdd(&sums[1], i == 0 ? 16777216.F / 32 : 0.99F);
  }
}
__global__ void ptx(double *out, const float *in) {
  float power;
  asm("ex2.approx.f32 %0, %1;" : "=f"(power) : "f"(in[threadIdx.x]));
  out[threadIdx.x] = power;
}
__global__ void reduction(double *out, const float *in) {
  float sum = 0;
  for (unsigned i = 0; i < 32 + threadIdx.x; ++i)
    sum += in[i];
  out[threadIdx.x] = sum;
}
template <int> __global__ void copy(double *out, const float *in) {
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < 64; i += gridDim.x * blockDim.x)
    out[i] = in[i];
}
__global__ void lastBlock(double *out, const float *in) {
  float x = in[threadIdx.x];
  if (blockIdx.x == 0)
    out[threadIdx.x] = residual(x, in[9]);
  else if (blockIdx.x == 7)
    out[32 + threadIdx.x] = exp2f(x) + tanf(x);
}

int main(int, char **arguments) {
  float *in;
  double *out;
  cudaMallocManaged(&in, 64 * sizeof(float));
  cudaMallocManaged(&out, 64 * sizeof(double));
  for (int i = 0; i < 64; ++i) {
    in[i] = static_cast<float>(i + 1) * 0.0149F;
    out[i] = 0;
  }
  for (std::string word; *++arguments; cudaDeviceSynchronize()) {
    word = *arguments;
#define RUN(kernel, blocks) if (word == #kernel) kernel<<<blocks, 32>>>(out, in);
    RUN(wide, 1) RUN(summed, 1) RUN(order, 1) RUN(ptx, 1) RUN(reduction, 1) RUN(lastBlock, 8)
    if (word == "copy")
      copy<SIDE><<<SIDE, 32>>>(out, in);
    if (word == "input")
      in[5] = SIDE;
    if (word == "same-shape")
      copy<0><<<1, 32>>>(out, in);
    if (word == "abort")
      abort();
  }
}

// One kernel for each cause. With -DADVICE, each has the pragma that xvcc-diff names.
#include <cstdio>
#include <initializer_list>

#ifdef ADVICE
#define FIX(settings) _Pragma(settings)
#else
#define FIX(settings)
#endif

__global__ void fusion(float *out, const float *in) {
  FIX("xvcc fp fmad(off)")
  out[threadIdx.x] = in[threadIdx.x] * in[1] + in[2];
}
__global__ void flush(float *out, const float *in) {
  FIX("xvcc fp ftz(off)")
  out[threadIdx.x] = in[threadIdx.x] * 0x1p-126F;
}
__global__ void division(float *out, const float *in) {
  FIX("xvcc fp prec_div(on)")
  out[threadIdx.x] = in[threadIdx.x] / in[3];
}
__global__ void intrinsic(float *out, const float *in) {
  FIX("xvcc fp intrinsics(off)")
  out[threadIdx.x] = sinf(in[threadIdx.x]);
}
__global__ void rounding(float *out, const float *in) {
  FIX("xvcc fp reproducible(on)")
  out[threadIdx.x] = expf(in[threadIdx.x]);
}
__global__ void regrouping(float *out, const float *in) {
  FIX("xvcc fp reassociate(off) reciprocal(off)")
  out[threadIdx.x] = (in[threadIdx.x] + 4096) - 4096;
}

int main() {
  float values[64];
  for (int i = 0; i < 64; ++i)
    values[i] = (i + 1) / 67.F;
  float *in, *out;
  cudaMalloc(&in, sizeof values);
  cudaMalloc(&out, sizeof values);
  cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
  for (auto kernel : {fusion, flush, division, intrinsic, rounding, regrouping}) {
    kernel<<<1, 64>>>(out, in);
    cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
    for (float value : values)
      printf("%a\n", value);
  }
}

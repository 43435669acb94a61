// One kernel for each cause. With -DADVICE, each has the pragma that xvcc-diff names.
#include <cstdio>
#include <initializer_list>

#ifdef ADVICE
#define FIX(settings) _Pragma(settings)
#else
#define FIX(settings)
#endif
#ifdef BETWEEN_TARGETS
#define INTRINSIC_ADVICE "xvcc fp reproducible(on)"
#else
#define INTRINSIC_ADVICE "xvcc fp intrinsics(off)"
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
  out[threadIdx.x] = in[3] / in[threadIdx.x];
}
__global__ void intrinsic(float *out, const float *in) {
  FIX(INTRINSIC_ADVICE)
  out[threadIdx.x] = sinf(in[threadIdx.x]);
}
__global__ void rounding(float *out, const float *in) {
  FIX("xvcc fp reproducible(on)")
  out[threadIdx.x] = exp2f(in[threadIdx.x]);
}
__global__ void regrouping(float *out, const float *in) {
  FIX("xvcc fp reassociate(off) reciprocal(off)")
  out[threadIdx.x] = (in[threadIdx.x] + 4096) - 4096;
}
__global__ void root(float *out, const float *in) {
  FIX("xvcc fp prec_sqrt(on)")
  out[threadIdx.x] = sqrtf(in[threadIdx.x]);
}
__global__ void assumption(float *out, const float *in) {
  FIX("xvcc fp no_nans(off) no_infs(off)")
  float x = __int_as_float(__float_as_int(in[threadIdx.x]) + 0x42000000); // Some are NaNs.
  out[threadIdx.x] = isnan(x) ? 1 : 2;
}

int main() {
  float values[64];
  for (int i = 0; i < 64; ++i)
    values[i] = (i + 1) / 67.F;
  float *in, *out;
  cudaMalloc(&in, sizeof values);
  cudaMalloc(&out, sizeof values);
  cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
  for (auto kernel : {fusion, flush, division, intrinsic, rounding, regrouping, root, assumption}) {
    kernel<<<1, 64>>>(out, in);
    cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
    for (float value : values)
      printf("%a\n", value);
  }
}

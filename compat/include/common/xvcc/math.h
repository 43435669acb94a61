// Fast functions that CUDA has no name for. They are approximate under any flags, unless
// `reproducible` is on, and flush denormals under `ftz`. This header also builds with nvcc.
#pragma once

#ifdef __CUDACC__

namespace xvcc {

#ifdef __XVCC__

/// sin(pi·x) and cos(pi·x), as __sinf and __cosf give them at the rounded pi·x.
__XVCC_DEVICE_MATH float fast_sinpif(float x) { return __xvcc_fast_sinpif(x); }
__XVCC_DEVICE_MATH float fast_cospif(float x) { return __xvcc_fast_cospif(x); }
/// 1/x, within 1 ulp.
__XVCC_DEVICE_MATH float fast_rcpf(float x) { return __xvcc_fast_rcpf(x); }
/// sqrt(x), with a relative error of at most 2^-23.
__XVCC_DEVICE_MATH float fast_sqrtf(float x) { return __xvcc_fast_sqrtf(x); }
/// 1/sqrt(x), with a relative error of at most 2^-22.9.
__XVCC_DEVICE_MATH float fast_rsqrtf(float x) { return __xvcc_fast_rsqrtf(x); }

#else

__device__ __forceinline__ float fast_sinpif(float x) { return __sinf(x * 3.14159265F); }
__device__ __forceinline__ float fast_cospif(float x) { return __cosf(x * 3.14159265F); }
// nvcc tells a source nothing about -ftz, so these two always keep denormals.
__device__ __forceinline__ float fast_rcpf(float x) {
  asm("rcp.approx.f32 %0, %0;" : "+f"(x));
  return x;
}
__device__ __forceinline__ float fast_sqrtf(float x) {
  asm("sqrt.approx.f32 %0, %0;" : "+f"(x));
  return x;
}
__device__ __forceinline__ float fast_rsqrtf(float x) { return rsqrtf(x); }

#endif

} // namespace xvcc

#endif

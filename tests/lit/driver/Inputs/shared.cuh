// Used by files that are built under different policies.
inline __device__ float scaled(float x) { return x * 2; }

template <class T> __global__ void scale(T *x) { *x = scaled(*x); }

inline void launchScale(float *x) { scale<<<1, 1>>>(x); }

template <class Launch> static int survives(Launch launch) {
  float *x, result = 1e-40f;
  cudaMalloc(&x, sizeof result);
  cudaMemcpy(x, &result, sizeof result, cudaMemcpyHostToDevice);
  launch(x);
  cudaMemcpy(&result, x, sizeof result, cudaMemcpyDeviceToHost);
  return cudaGetLastError() != cudaSuccess || result == 1e-40f ? -1 : result != 0;
}

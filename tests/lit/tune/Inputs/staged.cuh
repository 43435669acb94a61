inline __device__ float harmless(float x) { return x * 1e-10F; }

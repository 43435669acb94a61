inline __device__ float damp(float x) { return x * 1e-10F; }

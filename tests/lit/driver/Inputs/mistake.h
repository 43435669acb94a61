__device__ inline bool onDevice(int a, unsigned b) { return a < b; }
inline bool onHost(int a, unsigned b) { return a < b; }

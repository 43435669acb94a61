// relocatable.yaml is `xvcc -O2 --offload-arch=cpu,gfx942 -ftz=true -dc` of this by xvcc 0.1,
// through obj2yaml.
__device__ int offset = 5;
__device__ float flushed(float x) { return x * 2; }
__device__ float newer(float x);

__global__ void callNewer(float x) { printf("newer %g\n", newer(expf(x))); }

void runRelocatable() { callNewer<<<1, 1>>>(0); }

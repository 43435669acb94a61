#pragma xvcc fp ftz(on)
extern "C" __global__ void inHeader(float *x) { *x *= 3; }

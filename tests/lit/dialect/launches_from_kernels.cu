// Only these calls, which are nvcc's, accept cudaStreamTailLaunch.
// REQUIRES: cuda-toolkit
// RUN: xvcc -arch=sm_90 -rdc=true -ptx %s -o - | FileCheck %s --implicit-check-not='__cudaCDP2LaunchDevice,'

__global__ void child(int value) {}

// CHECK: call{{.*}} __cudaCDP2GetParameterBufferV2,
// CHECK: st.b32 {{.*}}, 7;
// CHECK: call{{.*}} __cudaCDP2LaunchDeviceV2,
__global__ void parent() { child<<<1, 1, 0, cudaStreamTailLaunch>>>(7); }

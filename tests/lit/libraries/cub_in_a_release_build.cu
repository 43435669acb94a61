// CCCL declares __assert_fail itself under NDEBUG, and orders dependent launches from sm_90 on.
// NVIDIA's samples test the guards of the runtime's headers.
// REQUIRES: cccl
// RUN: xvcc --offload-arch=cpu -arch=sm_90 -DNDEBUG -I %cccl --cuda-device-only -fsyntax-only %s
#include <cub/agent/agent_merge_sort.cuh>

#if !defined(__DRIVER_TYPES_H__) || !defined(__CUDA_RUNTIME_H__)
#error "a guard of the toolkit's is missing"
#endif

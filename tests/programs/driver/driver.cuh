// What the tests of the driver API share.
#pragma once

#include "../runtime/status.cuh"

#include <cuda.h>

#define OK(call) expectAt(__LINE__, #call, call, CUDA_SUCCESS)

/// Makes the first device's primary context current.
inline CUcontext start() {
  CUcontext context = nullptr;
  OK(cuInit(0));
  OK(cuDevicePrimaryCtxRetain(&context, 0));
  OK(cuCtxSetCurrent(context));
  return context;
}

template <class Function> CUfunction functionOf(Function *kernel) {
  CUfunction function = nullptr;
  must(cudaGetFuncBySymbol(&function, reinterpret_cast<const void *>(kernel)));
  return function;
}

inline CUdeviceptr addressOf(const void *pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }

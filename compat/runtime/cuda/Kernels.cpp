// A CUfunction and a CUkernel are both what the runtime API takes as a kernel's stub.
#include "compat/runtime/cudart/Kernels.h"
#include "compat/runtime/core/Platform.h"
#include "compat/runtime/cuda/Api.h"
#include "compat/runtime/cudart/Symbols.h"

using namespace xvcc::runtime;

static cudaError_t giveAttribute(int *value, CUfunction_attribute attribute,
                                 const Function &function) {
  cudaFuncAttributes all = attributesOf(function);
  // In the order of CUfunction_attribute. The others are about clusters.
  const std::array<int, CU_FUNC_ATTRIBUTE_MAX> values = {all.maxThreadsPerBlock,
                                                         static_cast<int>(all.sharedSizeBytes),
                                                         static_cast<int>(all.constSizeBytes),
                                                         static_cast<int>(all.localSizeBytes),
                                                         all.numRegs,
                                                         all.ptxVersion,
                                                         all.binaryVersion,
                                                         all.cacheModeCA,
                                                         all.maxDynamicSharedSizeBytes,
                                                         all.preferredShmemCarveout};
  require(static_cast<size_t>(attribute) < values.size());
  out(value) = values[attribute];
  return cudaSuccess;
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction kernel) {
  return inContext([&] { return giveAttribute(value, attribute, findFunction(kernel)); });
}

CUresult cuKernelGetAttribute(int *value, CUfunction_attribute attribute, CUkernel kernel,
                              CUdevice device) {
  return initialized([&] {
    return giveAttribute(value, attribute, findFunction(kernel, use(contextAt(device))));
  });
}

CUresult cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel kernel,
                              CUdevice device) {
  return initialized([&] {
    return cudaKernelSetAttributeForDevice(kernel, retyped<cudaFuncAttribute>(attribute), value,
                                           device);
  });
}

// It is a preference, which a device may ignore.
CUresult cuKernelSetCacheConfig(CUkernel kernel, CUfunc_cache, CUdevice device) {
  return initialized([&] {
    findFunction(kernel, use(contextAt(device)));
    return cudaSuccess;
  });
}

CUresult cuFuncLoad(CUfunction kernel) {
  return inContext([&] {
    findFunction(kernel);
    return cudaSuccess;
  });
}

CUresult cuFuncIsLoaded(CUfunctionLoadingState *state, CUfunction kernel) {
  return inContext([&] {
    findFunction(kernel);
    out(state) = CU_FUNCTION_LOADING_STATE_LOADED;
    return cudaSuccess;
  });
}

CUresult cuLaunchKernelEx(const CUlaunchConfig *configuration, CUfunction kernel, void **arguments,
                          void **extra) {
  return onStream(configuration ? configuration->hStream : nullptr, [&] {
    auto [gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream, attributes, count] =
        in(configuration);
    require(kernel != nullptr, cudaErrorInvalidResourceHandle);
    cudaLaunchConfig_t same = {{gridX, gridY, gridZ},
                               {blockX, blockY, blockZ},
                               sharedBytes,
                               stream,
                               retyped<cudaLaunchAttribute *>(attributes),
                               count};
    return cudaLaunchKernelExC(&same, kernel,
                               extra ? argumentsOf(kernel, arguments, extra).data() : arguments);
  });
}

CUresult cuLaunchKernel(CUfunction kernel, unsigned gridX, unsigned gridY, unsigned gridZ,
                        unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                        CUstream stream, void **arguments, void **extra) {
  CUlaunchConfig configuration = {gridX,  gridY,       gridZ,  blockX,  blockY,
                                  blockZ, sharedBytes, stream, nullptr, 0};
  return cuLaunchKernelEx(&configuration, kernel, arguments, extra);
}

CUresult cuLaunchCooperativeKernel(CUfunction kernel, unsigned gridX, unsigned gridY,
                                   unsigned gridZ, unsigned blockX, unsigned blockY,
                                   unsigned blockZ, unsigned sharedBytes, CUstream stream,
                                   void **arguments) {
  return onStream(stream, [&] {
    return cudaLaunchCooperativeKernel(kernel, {gridX, gridY, gridZ}, {blockX, blockY, blockZ},
                                       arguments, sharedBytes, stream);
  });
}

CUresult cuOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize, CUfunction kernel,
                                          CUoccupancyB2DSize sharedBytesOf, size_t sharedBytes,
                                          int blockSizeLimit) {
  return inContext([&] {
    const Function &function = findFunction(kernel);
    int most = function.description().maxThreadsPerBlock, blocks = 0;
    out(blockSize) = 0;
    for (int size = blockSizeLimit > 0 ? std::min(blockSizeLimit, most) : most; size > 0;
         size = (size - 1) / 32 * 32)
      if (int resident =
              function.residentBlocks(size, sharedBytesOf ? sharedBytesOf(size) : sharedBytes);
          resident * size > blocks * *blockSize) {
        blocks = resident;
        *blockSize = size;
      }
    out(gridSize) = blocks * currentContext().device().description().multiprocessors;
    return cudaSuccess;
  });
}

CUresult cuOccupancyMaxPotentialBlockSizeWithFlags(int *gridSize, int *blockSize, CUfunction kernel,
                                                   CUoccupancyB2DSize sharedBytesOf,
                                                   size_t sharedBytes, int blockSizeLimit,
                                                   unsigned) {
  return cuOccupancyMaxPotentialBlockSize(gridSize, blockSize, kernel, sharedBytesOf, sharedBytes,
                                          blockSizeLimit);
}

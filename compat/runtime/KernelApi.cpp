#include "compat/runtime/Capability.h"
#include "compat/runtime/Platform.h"
#include "compat/runtime/Properties.h"

using namespace xvcc::runtime;

namespace {

// CUDA 13 answers every bad launch configuration with cudaErrorInvalidValue.
Dimensions checkedSize(dim3 size, const Dimensions &limit) {
  Dimensions dimensions = {size.x, size.y, size.z};
  for (size_t axis = 0; axis < dimensions.size(); ++axis)
    require(dimensions[axis] >= 1 && dimensions[axis] <= limit[axis]);
  return dimensions;
}

void refuseCooperativeLaunch() {
  fail(cudaErrorNotSupported, "cooperative launches need a build for NVIDIA alone");
}

void checkAttribute(const cudaLaunchAttribute &attribute) {
  if (attribute.id == cudaLaunchAttributeCooperative && attribute.val.cooperative)
    refuseCooperativeLaunch();
  if (attribute.id == cudaLaunchAttributeClusterDimension) {
    auto [x, y, z] = attribute.val.clusterDim;
    if (x * y * z != 1)
      fail(cudaErrorNotSupported, "clusters of blocks need a build for NVIDIA alone");
  }
}

LoadedKernel &findKernel(const void *stub) { return currentContext().code.kernel(stub); }

} // namespace

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) {
  return guard([&] {
    std::shared_ptr<StreamRecord> queue = findStream(stream);
    require(queue->context == &selectedContext(), cudaErrorInvalidResourceHandle);
    LoadedKernel &loaded = findKernel(kernel);
    Launch launch = {checkedSize(grid, maxGridSize), checkedSize(block, maxBlockSize), sharedBytes,
                     arguments};
    require(static_cast<int>(block.x * block.y * block.z) <= loaded.description.maxThreadsPerBlock);
    require(sharedBytes <= loaded.maxDynamicSharedBytes);
    require(arguments || loaded.description.parameterCount == 0);
    queue->stream->launch(*loaded.kernel, launch);
  });
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *configuration, const void *kernel,
                                void **arguments) {
  if (cudaError_t error = guard([&] {
        require(configuration && (configuration->attrs || configuration->numAttrs == 0));
        for (const auto &attribute : std::span(configuration->attrs, configuration->numAttrs))
          checkAttribute(attribute);
      }))
    return error;
  return cudaLaunchKernel(kernel, configuration->gridDim, configuration->blockDim, arguments,
                          configuration->dynamicSmemBytes, configuration->stream);
}

cudaError_t cudaLaunchCooperativeKernel(const void *, dim3, dim3, void **, size_t, cudaStream_t) {
  return guard(refuseCooperativeLaunch);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel) {
  return guard([&] {
    const LoadedKernel &loaded = findKernel(kernel);
    out(attributes) = {};
    attributes->sharedSizeBytes = loaded.description.staticSharedBytes;
    attributes->localSizeBytes = loaded.description.localBytes;
    attributes->maxThreadsPerBlock = loaded.description.maxThreadsPerBlock;
    attributes->numRegs = loaded.description.registers;
    attributes->binaryVersion = capabilityOf(currentContext().device());
    int compiledFor = currentContext().code.ptxVersion(kernel);
    attributes->ptxVersion = compiledFor != 0 ? compiledFor : attributes->binaryVersion;
    attributes->maxDynamicSharedSizeBytes = static_cast<int>(loaded.maxDynamicSharedBytes);
    attributes->preferredShmemCarveout = loaded.preferredCarveout;
  });
}

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
  return guard([&] {
    LoadedKernel &loaded = findKernel(kernel);
    if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
      require(value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared);
      loaded.preferredCarveout = value;
      return;
    }
    require(attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && value >= 0);
    require(loaded.description.staticSharedBytes + value <=
            currentContext().device().description().sharedBytesPerBlock);
    loaded.kernel->allowDynamicShared(value);
    loaded.maxDynamicSharedBytes = value;
  });
}

// These two are preferences, which a device may ignore.
cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache) {
  return guard([&] { findKernel(kernel); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, cudaSharedMemConfig) {
  return guard([&] { findKernel(kernel); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int blockSize, size_t sharedBytes) {
  return guard([&] {
    const LoadedKernel &loaded = findKernel(kernel);
    require(blockSize > 0);
    bool fits = blockSize <= loaded.description.maxThreadsPerBlock &&
                sharedBytes <= loaded.maxDynamicSharedBytes;
    out(blocks) = fits ? loaded.kernel->residentBlocks(blockSize, sharedBytes) : 0;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int blockSize,
                                                                   size_t sharedBytes, unsigned) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, blockSize, sharedBytes);
}

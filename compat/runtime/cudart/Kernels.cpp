#include "compat/runtime/cudart/Kernels.h"

#include "compat/runtime/core/Platform.h"
#include "compat/runtime/core/graph/Capture.h"
#include "compat/runtime/cudart/Symbols.h"

#include <algorithm>
#include <bit>
#include <ranges>

namespace xvcc::runtime {

KernelWork kernelWork(const void *stub, dim3 grid, dim3 block, void **arguments,
                      size_t sharedBytes) {
  const Function &function = findFunction(stub);
  return {stub, &function.module.context,
          function.prepareLaunch({grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, sharedBytes,
                                 arguments),
          function.module.gridBarrier};
}

std::vector<void *> argumentsOf(const void *stub, void **list, void **extra) {
  enum class Key : uintptr_t { End, Buffer, Size };
  const std::vector<Parameter> &parameters = findFunction(stub).description().parameters;
  require(!list || !extra);
  std::vector<void *> addresses(list, list ? list + parameters.size() : list);
  if (list)
    return addresses;
  char *buffer = nullptr;
  size_t size = 0;
  for (; extra && std::bit_cast<Key>(extra[0]) != Key::End; extra += 2) {
    require(std::bit_cast<Key>(extra[0]) <= Key::Size);
    if (std::bit_cast<Key>(extra[0]) == Key::Buffer)
      buffer = static_cast<char *>(extra[1]);
    else
      size = in(static_cast<size_t *>(extra[1]));
  }
  for (Parameter parameter : parameters) {
    require(buffer && parameter.offset + parameter.size <= size);
    addresses.push_back(buffer + parameter.offset);
  }
  return addresses;
}

cudaFuncAttributes attributesOf(const Function &function) {
  cudaFuncAttributes attributes = {};
  attributes.sharedSizeBytes = function.description().staticSharedBytes;
  attributes.localSizeBytes = function.description().localBytes;
  attributes.maxThreadsPerBlock = function.description().maxThreadsPerBlock;
  attributes.numRegs = function.description().registers;
  attributes.binaryVersion = function.module.context.capability();
  attributes.ptxVersion = static_cast<int>(function.module.image.architecture);
  attributes.maxDynamicSharedSizeBytes = static_cast<int>(function.maxDynamicSharedBytes());
  attributes.preferredShmemCarveout = function.preferredCarveout;
  return attributes;
}

void setAttribute(KernelWork &work, cudaLaunchAttributeID attribute,
                  const cudaLaunchAttributeValue &value) {
  if (attribute == cudaLaunchAttributeCooperative && value.cooperative)
    work.requireAllResident();
  if (auto [x, y, z] = value.clusterDim;
      attribute == cudaLaunchAttributeClusterDimension && volumeOf({x, y, z}) > 1)
    fail(cudaErrorNotSupported, "clusters of blocks need a build for NVIDIA alone");
  if (attribute == cudaLaunchAttributeProgrammaticEvent ||
      attribute == cudaLaunchAttributeLaunchCompletionEvent ||
      attribute == cudaLaunchAttributeDeviceUpdatableKernelNode)
    fail(
        cudaErrorNotSupported,
        "launch attributes for events and for updates by the device need a build for NVIDIA alone");
  work.attributes[attribute] = value;
}

} // namespace xvcc::runtime

using namespace xvcc::runtime;

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *configuration, const void *kernel,
                                void **arguments) {
  return guard([&] {
    const auto &[grid, block, sharedBytes, stream, attributes, count] = in(configuration);
    std::shared_ptr<Queue> queue = findQueue(stream);
    require(&queue->context == &selectedContext(), cudaErrorInvalidResourceHandle);
    try {
      KernelWork work = kernelWork(kernel, grid, block, arguments, sharedBytes);
      for (const cudaLaunchAttribute &attribute : listOf(attributes, count))
        setAttribute(work, attribute.id, attribute.val);
      submit(std::move(work), queue);
    } catch (const Failure &) {
      capture::breakOff(*queue);
      throw;
    }
  });
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) {
  cudaLaunchConfig_t configuration = {grid, block, sharedBytes, stream, nullptr, 0};
  return cudaLaunchKernelExC(&configuration, kernel, arguments);
}

cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t sharedBytes, cudaStream_t stream) {
  cudaLaunchAttribute cooperative = {cudaLaunchAttributeCooperative, {.cooperative = 1}};
  cudaLaunchConfig_t configuration = {grid, block, sharedBytes, stream, &cooperative, 1};
  return cudaLaunchKernelExC(&configuration, kernel, arguments);
}

// Every call that takes a cudaKernel_t or a cudaFunction_t takes a stub too.
cudaError_t cudaGetKernel(cudaKernel_t *handle, const void *kernel) {
  return guard([&] {
    findFunction(kernel);
    out(handle) = static_cast<cudaKernel_t>(const_cast<void *>(kernel));
  });
}

cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel) {
  return cudaGetKernel(reinterpret_cast<cudaKernel_t *>(function), kernel);
}

cudaError_t cudaFuncGetName(const char **name, const void *kernel) {
  return guard([&] { out(name) = nameOfKernel(kernel); });
}

cudaError_t cudaFuncGetParamInfo(const void *kernel, size_t index, size_t *offset, size_t *size) {
  return guard([&] {
    const std::vector<Parameter> &parameters = findFunction(kernel).description().parameters;
    require(index < parameters.size());
    out(offset) = parameters[index].offset;
    giveIfWanted(size, parameters[index].size);
  });
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel) {
  return guard([&] { out(attributes) = attributesOf(findFunction(kernel)); });
}

static void setAttribute(Function &function, cudaFuncAttribute attribute, int value) {
  if (attribute == cudaFuncAttributePreferredSharedMemoryCarveout) {
    require(value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared);
    function.preferredCarveout = value;
    return;
  }
  require(attribute == cudaFuncAttributeMaxDynamicSharedMemorySize && value >= 0);
  function.setMaxDynamicSharedBytes(value);
}

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
  return guard([&] { setAttribute(findFunction(kernel), attribute, value); });
}

cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, cudaFuncAttribute attribute,
                                            int value, int device) {
  return guard(
      [&] { setAttribute(findFunction(kernel, use(contextAt(device))), attribute, value); });
}

// These two are preferences, which a device may ignore.
cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache) {
  return guard([&] { findFunction(kernel); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, cudaSharedMemConfig) {
  return guard([&] { findFunction(kernel); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel,
                                                          int blockSize, size_t sharedBytes) {
  return guard([&] { out(blocks) = findFunction(kernel).residentBlocks(blockSize, sharedBytes); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel,
                                                                   int blockSize,
                                                                   size_t sharedBytes, unsigned) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, blockSize, sharedBytes);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, const void *kernel, int blocks,
                                                      int blockSize) {
  return guard([&] {
    const Function &function = findFunction(kernel);
    auto fits = [&](size_t size) { return function.residentBlocks(blockSize, size) >= blocks; };
    require(blocks > 0 && fits(0));
    auto sizes = std::views::iota(size_t{0}, function.maxDynamicSharedBytes() + 1);
    out(bytes) = *std::ranges::prev(std::ranges::partition_point(sizes, fits));
  });
}

cudaError_t __xvccCallLibrary(cudaStream_t stream, int (*run)(void *, void *), cudaHostFn_t destroy,
                              void *state) {
  return guard([&] {
    auto call = [run, held = std::shared_ptr<void>(state, destroy)](void *nativeStream) {
      require(run(held.get(), nativeStream) == 0, cudaErrorUnknown);
    };
    submit(LibraryWork{{call}}, findQueue(stream));
  });
}

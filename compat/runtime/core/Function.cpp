#include "compat/runtime/core/Function.h"

#include "compat/runtime/core/Context.h"

namespace xvcc::runtime {

Function::Function(Module &module, std::unique_ptr<Kernel> kernel, std::string refusal)
    : module(module), kernel(std::move(kernel)), refusal(std::move(refusal)),
      sharedLimit(defaultSharedBytes -
                  std::min(defaultSharedBytes, description().staticSharedBytes)) {}

bool Function::fits(int threads, size_t dynamicSharedBytes) const {
  return threads <= description().maxThreadsPerBlock && dynamicSharedBytes <= sharedLimit;
}

// CUDA 13 answers every bad launch configuration with cudaErrorInvalidValue.
Launch Function::prepareLaunch(Dimensions grid, Dimensions block, size_t dynamicSharedBytes,
                               void *const *arguments) const {
  if (!refusal.empty())
    fail(cudaErrorNotSupported, refusal);
  for (size_t axis = 0; axis < grid.size(); ++axis)
    require(grid[axis] >= 1 && grid[axis] <= maxGridSize[axis] && block[axis] >= 1 &&
            block[axis] <= maxBlockSize[axis]);
  require(fits(static_cast<int>(block[0] * block[1] * block[2]), dynamicSharedBytes));
  const std::vector<Parameter> &layout = description().parameters;
  for (size_t index = 0; index < layout.size(); ++index)
    require(arguments && arguments[index]);
  return {{module.shared_from_this(), kernel.get()},
          grid,
          block,
          dynamicSharedBytes,
          {layout, arguments}};
}

int Function::residentBlocks(int threads, size_t dynamicSharedBytes) const {
  require(threads > 0);
  return fits(threads, dynamicSharedBytes) ? kernel->residentBlocks(threads, dynamicSharedBytes)
                                           : 0;
}

void Function::setMaxDynamicSharedBytes(size_t bytes) {
  require(description().staticSharedBytes + bytes <=
          module.context.device().description().sharedBytesPerBlock);
  kernel->allowDynamicShared(bytes);
  sharedLimit = bytes;
}

} // namespace xvcc::runtime

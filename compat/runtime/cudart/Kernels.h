// What the calls that launch kernels share with those for kernel nodes.
#pragma once

#include "compat/runtime/core/Function.h"
#include "compat/runtime/core/graph/Work.h"
#include "compat/runtime/cudart/Api.h"

namespace xvcc::runtime {

/// Checks the launch, and copies its arguments.
KernelWork kernelWork(const void *stub, dim3 grid, dim3 block, void **arguments,
                      size_t sharedBytes);
/// The address of each argument, from a list of them or else from the buffer that `extra` names.
std::vector<void *> argumentsOf(const void *stub, void **list, void **extra);
cudaFuncAttributes attributesOf(const Function &function);
void setAttribute(KernelWork &work, cudaLaunchAttributeID attribute,
                  const cudaLaunchAttributeValue &value);

} // namespace xvcc::runtime

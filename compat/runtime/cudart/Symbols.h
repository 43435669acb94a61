// The runtime API names a kernel by its host stub, and a variable by its shadow in host memory.
// Each object registers these before main.
#pragma once

#include "compat/runtime/core/Module.h"

namespace xvcc::runtime {

void registerKernel(const Bundle &bundle, const void *stub, const char *name);
void registerVariable(Bundle &bundle, const void *shadow, const Variable &variable);
void forgetSymbolsOf(const Bundle &bundle);

const char *nameOfKernel(const void *stub);
const Bundle &bundleOfKernel(const void *stub);
Function &findFunction(const void *stub, Context &context);

// On the current device.
Function &findFunction(const void *stub);
std::span<std::byte> findVariable(const void *shadow);

} // namespace xvcc::runtime

#pragma once

#include "ports/cpu/Kernel.h"

namespace xvcc::cpu {

inline constexpr unsigned sharedAddressSpace = 3;

/// Gives each `__shared__` variable a place after the worker's `Block`, and each kernel its
/// `staticSharedBytes`.
/// `gap` bytes stay free after each.
void placeSharedMemory(llvm::Module &module, llvm::MutableArrayRef<Kernel> kernels, uint64_t gap);

/// Makes a shared address, taken as an integer, an offset. Programs keep those in 32 bits.
void makeSharedAddressesRelative(llvm::Module &module);

} // namespace xvcc::cpu

#pragma once

#include "ports/cpu/gang/GangBuilder.h"

namespace xvcc::cpu {

Vectors widenLoad(GangBuilder &builder, llvm::LoadInst &load);
void widenStore(GangBuilder &builder, llvm::StoreInst &store);
/// An atomicrmw or a cmpxchg.
Vectors widenAtomic(GangBuilder &builder, llvm::Instruction &atomic);

} // namespace xvcc::cpu

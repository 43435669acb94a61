// NVIDIA's instructions, as its device library and the translation of PTX leave them in the IR.
#pragma once

#include <llvm/IR/Instructions.h>

namespace xvcc::nvidia {

/// The name of an NVVM intrinsic or of xvcc's own inline PTX, with PTX's type suffix:
/// "ex2.approx.ftz.f32", "f2i.rz". Empty for anything else, and for what involves other threads.
std::string instructionOf(const llvm::Instruction &instruction);

} // namespace xvcc::nvidia

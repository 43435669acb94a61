// NVIDIA's instructions, as its device library and the translation of PTX leave them in the IR.
#pragma once

#include <llvm/IR/Instructions.h>

namespace xvcc::nvidia {

/// For an NVVM intrinsic or a one-line asm statement that takes or gives a float or a double, its
/// name with PTX's type suffix: "ex2.approx.ftz.f32", "f2i.rz". Empty for anything else.
std::string instructionOf(const llvm::Instruction &instruction);

} // namespace xvcc::nvidia

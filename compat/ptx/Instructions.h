// The translations of PTX's instructions, by the PTX ISA 9.2. Each family finds an opcode's.
#pragma once

#include "compat/ptx/Emitter.h"

namespace xvcc::ptx {

using Translation = void (*)(Emitter &);

Translation findIntegerArithmetic(llvm::StringRef opcode);
Translation findBitOperation(llvm::StringRef opcode);
Translation findRealArithmetic(llvm::StringRef opcode);
Translation findComparison(llvm::StringRef opcode);
Translation findMove(llvm::StringRef opcode);
Translation findMemoryAccess(llvm::StringRef opcode);
Translation findAsynchronous(llvm::StringRef opcode);
Translation findSynchronization(llvm::StringRef opcode);
Translation findVideo(llvm::StringRef opcode);
Translation findMatrixOperation(llvm::StringRef opcode);

/// `cvt.pack`.
void convertAndPack(Emitter &e);

/// The bits of each 16-bit real in an operand. Under `.ftz` a denormal half is a zero.
llvm::SmallVector<llvm::Value *, 2> readShortFloats(Emitter &e, size_t position, Type type,
                                                    bool flushes);
/// The inverse, into the result.
void writeShortFloats(Emitter &e, llvm::ArrayRef<llvm::Value *> lanes);

/// A generic pointer for the operand in brackets at `position`, which is within `space`.
llvm::Value *addressAt(Emitter &e, size_t position, llvm::StringRef space);

/// The value of `%laneid` and its kin, or null if `name` is not one that every port has.
llvm::Value *readSpecialRegister(Emitter &e, llvm::StringRef name);

/// "__xvcc_half_" or "__xvcc_bfloat_", which start the device library's symbols for `type`.
inline llvm::StringRef libraryPrefix(Type type) {
  return type.kind == Type::Kind::Half ? "__xvcc_half_" : "__xvcc_bfloat_";
}

/// The suffix of CUDA's intrinsics for a rounding modifier: "_rd" for `.rm` or `.rmi`.
inline llvm::StringRef intrinsicSuffix(llvm::StringRef rounding) {
  return rounding.starts_with("rz")   ? "_rz"
         : rounding.starts_with("rm") ? "_rd"
         : rounding.starts_with("rp") ? "_ru"
                                      : "_rn";
}

/// A load that nothing uses, so that the sanitizer checks the alignment that a GPU needs.
inline void requireAligned(Emitter &e, llvm::Value *address, unsigned bytes) {
  e.ir.CreateAlignedLoad(e.ir.getIntNTy(8 * bytes), address, llvm::Align(bytes));
}

} // namespace xvcc::ptx

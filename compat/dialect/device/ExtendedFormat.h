// The x87's 80-bit format, in the low bits of an `fp128`: a 64-bit significand with its leading
// bit, a 15-bit exponent and the sign.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace xvcc::dialect {

/// Rounds to nearest.
llvm::Value *decodeExtended(llvm::IRBuilderBase &builder, llvm::Value *extended);
llvm::Value *encodeExtended(llvm::IRBuilderBase &builder, llvm::Value *real);

/// Re-encodes each `fp128` in `constant`, from IEEE's 128-bit format. The result has `type`, which
/// is the constant's own or has `i128` for `fp128`.
llvm::Constant *withExtendedFormat(llvm::Constant *constant, llvm::Type *type);
llvm::Type *withIntegersForExtended(llvm::Type *type);

} // namespace xvcc::dialect

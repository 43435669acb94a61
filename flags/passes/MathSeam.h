// Calls of the Math API: functions without a body, which the device library later defines.
//
//   call float @__xvcc_math_sinf(float %x)       ; as the headers declare it
//   call float @__xvcc_math_sinf.17(float %x)    ; with the policy of the call
#pragma once

#include "flags/Policy.h"

#include <llvm/IR/IRBuilder.h>

#include <optional>

namespace xvcc {

inline constexpr llvm::StringLiteral mathSeamPrefix = "__xvcc_math_";

struct MathSeam {
  /// As in mathlib/functions.def.
  llvm::StringRef name;
  /// None until applyPolicy has run.
  std::optional<Policy> policy;
};

std::optional<MathSeam> matchMathSeam(const llvm::Function &function);

/// Declares the function `name` under `policy`.
llvm::Function *declareMathSeam(llvm::Module &module, llvm::StringRef name, Policy policy,
                                llvm::FunctionType *type);

/// Calls a function whose result has the type of its first argument.
llvm::Value *callMathSeam(llvm::IRBuilderBase &builder, llvm::StringRef name, Policy policy,
                          llvm::ArrayRef<llvm::Value *> arguments);

} // namespace xvcc

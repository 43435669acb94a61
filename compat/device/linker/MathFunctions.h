// What the compiler needs of mathlib/functions.def.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/IR/DerivedTypes.h>

namespace xvcc {

enum class MathKind { Operation, Fast, Exact, Accurate };

struct MathFunction {
  llvm::StringRef name;
  MathKind kind;
  llvm::FunctionType *(*type)(llvm::LLVMContext &);
};

/// Null if the Math API has no such function.
const MathFunction *findMathFunction(llvm::StringRef name);

} // namespace xvcc

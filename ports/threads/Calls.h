// Which functions a kernel may run.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstrTypes.h>

namespace xvcc {

using FunctionSet = llvm::SmallSetVector<llvm::Function *, 8>;
using InstructionTest = llvm::function_ref<bool(const llvm::Instruction &)>;

/// Marks a function of xvcc's device library, which never waits for a thread of the user's.
inline constexpr llvm::StringLiteral libraryAttribute = "xvcc-library";

/// The functions with bodies that `call` may go to.
FunctionSet calleesOf(const llvm::CallBase &call);

/// `root`, first, and the functions with bodies that it may call.
FunctionSet reachableFrom(llvm::Function &root);

bool isRecursive(llvm::Function &function);

/// Whether `root`, or a function of the user's that it may call, has such an instruction.
bool reaches(llvm::Function &root, InstructionTest test);

/// Whether `instruction` is a call that reaches such an instruction.
bool calls(const llvm::Instruction &instruction, InstructionTest test);

} // namespace xvcc

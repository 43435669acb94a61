// What an instruction of xvcc's IR is to nvcc, whose choices decide what fuses.
#pragma once

#include "flags/passes/Operation.h"

namespace xvcc {

/// Whether it may fuse, and by nvcc's rules, not those of `reproducible`.
bool fusesAsNvcc(const Operation &operation);

/// A marker, a probe or a flush: nvcc has no instruction for it.
bool isAbsentInNvcc(llvm::Instruction &instruction);

/// Whether nvcc sees an operator that it may move at will. A function such as `fabsf` or `fmaf` is
/// none, nor is an approximate division.
bool isOperatorToNvcc(llvm::Instruction &instruction);

/// Whether nvcc may run it where its result is not needed, to make a select of a branch.
bool nvccSpeculates(llvm::Instruction &instruction);

/// An IEEE division or square root, which ptxas expands to code with a branch.
bool endsBlockInPtxas(llvm::Instruction &instruction);

} // namespace xvcc

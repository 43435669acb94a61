// Once a math function is inlined, its bit operations hide that a sine is at most 1. So its result
// passes through a marker until the ranges have been used:
//
//   %y = call float @__xvcc_math_sinf.0(float %x)
//   %r = call float @xvcc.result.sinf(float %y, float %x)
#pragma once

#include "flags/ranges/Intervals.h"

namespace xvcc {

void markMathResults(llvm::Module &module);
void removeMathResultMarkers(llvm::Module &module);

/// The range of a marker, or of one of the targets' approximate instructions.
std::optional<llvm::ConstantFPRange> rangeOfMathResult(llvm::Instruction &instruction,
                                                       RangeOf rangeOf);

} // namespace xvcc

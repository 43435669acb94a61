#pragma once

#include "flags/ranges/Ranges.h"

namespace xvcc {

/// Folds the comparisons that ranges decide, and with them the Math API's special cases:
///
///   %s = call float @llvm.fma.f32(%x, %x, 1.0)
///   %isDenormal = fcmp olt float %s, 0x1p-126          false
///
/// `rewrite` may use the ranges too, and replace any operation but a comparison.
void useRanges(llvm::Function &function, llvm::FunctionAnalysisManager &analyses,
               llvm::function_ref<void(const Ranges &)> rewrite);

} // namespace xvcc

// Interval arithmetic for one operation, flushing included.
#pragma once

#include "flags/passes/Operation.h"

#include <llvm/IR/ConstantFPRange.h>

namespace xvcc {

using RangeOf = llvm::function_ref<llvm::ConstantFPRange(llvm::Value *)>;

llvm::ConstantFPRange rangeOfResult(const Operation &operation, RangeOf rangeOf);

std::optional<bool> decideComparison(const Operation &comparison, const llvm::ConstantFPRange &left,
                                     const llvm::ConstantFPRange &right);

/// What the left operand can be where `comparison` is true.
llvm::ConstantFPRange rangeThatSatisfies(const Operation &comparison,
                                         const llvm::ConstantFPRange &right);

/// The numbers whose size is in `sizes`, and those between.
llvm::ConstantFPRange withEitherSign(const llvm::ConstantFPRange &sizes);

/// The range of an increasing function that is accurate to a thousandth, and may flush. It is NaN
/// below `domainStart`.
llvm::ConstantFPRange rangeOfIncreasing(long double (*function)(long double),
                                        const llvm::ConstantFPRange &argument, double domainStart);

} // namespace xvcc

// A sum with the product that is to fuse into it, and the step that makes one operation of them.
#pragma once

#include "flags/passes/Decisions.h"
#include "flags/passes/Operation.h"

namespace xvcc {

struct FusedSum {
  llvm::Instruction *sum;
  llvm::Instruction *product;
  /// Which operand of the sum the product is.
  unsigned position;
  /// Whether that operand is the product's negation.
  bool isNegated;
};

/// Replaces each sum, and deletes the products that are left without a use.
void fuseSums(llvm::ArrayRef<FusedSum> sums, const Decisions &decisions);

} // namespace xvcc

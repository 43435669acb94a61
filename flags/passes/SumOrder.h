// Of two products in a sum the first fuses, so a sum's terms must be in nvcc's order.
#pragma once

#include <llvm/IR/Function.h>
#include <llvm/IR/ValueHandle.h>

namespace xvcc {

/// nvcc's order for the sums of a function. LLVM's pass `reassociate` sorts terms by another
/// measure, so this is taken before that pass and applied after it.
class SumOrder {
public:
  explicit SumOrder(llvm::Function &function);
  void apply() const;

private:
  struct Sum {
    llvm::WeakVH instruction;
    llvm::WeakTrackingVH firstTerm;
  };
  std::vector<Sum> sums;
};

} // namespace xvcc

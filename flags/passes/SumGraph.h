// A function's sums and the products that they take, in the form that nvcc gives them.
#pragma once

#include "flags/passes/Operation.h"
#include "flags/passes/Passes.h"
#include "flags/passes/Placement.h"

#include <array>
#include <deque>

namespace xvcc {

struct Sum;

struct Product {
  Operation operation;
  Place place;
  /// It closes an approximate division, so only ptxas sees it.
  bool isQuotient = false;
  /// A factor is a constant or a kernel's parameter, which takes no register.
  bool hasFixedFactor = false;
  /// Its only use is a step that ptxas removes, as in `fabsf(a * a)` and `p / 1`.
  bool isOnlyCopied = false;
  /// Something other than a sum needs its rounded value.
  bool isNeeded = false;
  /// A sum is here once for each of its terms that is this product.
  llvm::SmallVector<Sum *, 2> sums;
};

struct Term {
  /// Null if the term is something else.
  Product *product = nullptr;
  /// Which operand of the instruction it is, and whether that is the product's negation.
  unsigned position = 0;
  bool isNegated = false;
  /// It reaches the sum through a step that only ptxas removes, as in `fabsf(a * a)` and `p / 1`.
  bool isHiddenFromNvcc = false;
};

struct Sum {
  /// x + y, x - y or -x - y, where x and y are `terms`.
  enum Form { Addition, Difference, NegatedDifference };

  llvm::Instruction *instruction;
  Place place;
  Form form;
  std::array<Term, 2> terms;
  /// The term that has fused.
  const Term *fused = nullptr;
};

/// Whether it is a product with 2 or -2.
bool doubles(const Operation &product);

struct SumGraph {
  SumGraph(llvm::Function &function, const Quotients &quotients);

  std::deque<Product> products;
  /// In nvcc's order. Only those that may fuse, and take a product that may.
  std::deque<Sum> sums;
};

} // namespace xvcc

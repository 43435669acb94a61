// A function's relaxed operations as the source has them, kept beside the IR while it is regrouped.
// Probes in the IR would be uses, and change how that is done.
#pragma once

#include "flags/passes/Operation.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/ValueHandle.h>

#include <deque>

namespace xvcc {

/// An operation, down to the values that a report shows.
struct Formula {
  /// As in <xvcc/cuda/trace.h>.
  static constexpr size_t mostLeaves = 5;

  /// In postfix, where a number is the index of a leaf: "0 1 * 2 +".
  std::string text;
  llvm::SmallVector<llvm::Value *> leaves;

  void addLeaf(llvm::Value *leaf);
  void addOperator(Opcode opcode);
  /// Its operands are the leaves.
  static Formula of(const Operation &operation);
};

/// Computes `operation` for a probe alone: as IEEE does, but for its `ftz`.
llvm::Value *createObserver(llvm::IRBuilderBase &builder, Operation operation);

/// "file:line:column", then a line for each call that it was inlined into.
std::string placeOf(const llvm::Instruction &instruction);

class WrittenTrees {
public:
  /// A written operation whose result the program still computes, in whatever way.
  struct Root {
    /// Operands that are gone are computed again, for the probe alone.
    Operation operation;
    Formula formula;
    llvm::Value *result;
    /// All these values exist before this instruction.
    llvm::Instruction *before;
    std::string place;
  };
  /// A running sum that may have been split, or a tree that can't be rebuilt.
  struct Unordered {
    llvm::Instruction *before;
    std::string place;
    Policy policy;
    bool isRegroupable;
  };

  /// Before exploitRelaxations.
  explicit WrittenTrees(llvm::Function &function);
  /// After it.
  void rebuild(llvm::SmallVectorImpl<Root> &roots, llvm::SmallVectorImpl<Unordered> &unordered);

private:
  /// A relaxed operation, a negation, or else a leaf.
  struct Node {
    llvm::WeakTrackingVH value;
    std::optional<Operation> operation;
    llvm::SmallVector<Node *, 3> operands;
    std::string place;
    bool isRunning = false;
    /// Whether `value` can't be used: it is gone, or the optimiser may have reused it.
    bool isLost = false;
  };

  Node *note(llvm::Value *value);
  static bool gather(const Node &node, llvm::SmallVectorImpl<llvm::Value *> &needed, int &budget);
  static llvm::Value *createValue(llvm::IRBuilderBase &builder, const Node &node);
  static bool expand(const Node &node, bool opens, Formula &formula);
  llvm::Instruction *pointAfter(llvm::ArrayRef<llvm::Value *> values,
                                const llvm::DominatorTree &dominators) const;

  llvm::Function &function;
  std::deque<Node> nodes;
  llvm::DenseMap<llvm::Value *, Node *> noted;
};

} // namespace xvcc

// What a function's own code proves about its floats and doubles: x·x + 1 is NaN or at least 1.
// Nothing is assumed, so a rewrite that rests on a range changes no result.
#pragma once

#include "flags/passes/Operation.h"

#include <llvm/IR/ConstantFPRange.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PassManager.h>

namespace xvcc {

/// It is out of date once an instruction has been erased.
class Ranges {
public:
  Ranges(llvm::Function &function, llvm::FunctionAnalysisManager &analyses);

  /// The range of a float or double `value` where `user` runs.
  llvm::ConstantFPRange of(llvm::Value *value, const llvm::Instruction &user) const;

  /// The result of `value`, if it is a comparison that always has the same.
  std::optional<bool> decide(llvm::Value *value) const;

private:
  using Learner = llvm::function_ref<void(llvm::Value *, const llvm::ConstantFPRange &)>;

  llvm::ConstantFPRange compute(llvm::Instruction &instruction) const;
  llvm::ConstantFPRange ofChoice(llvm::SelectInst &choice) const;
  llvm::ConstantFPRange ofConversion(llvm::CastInst &conversion) const;
  /// For the integer tests that the Math API makes on the top 32 bits of a number.
  llvm::ConstantRange ofWord(llvm::Value *word, const llvm::Instruction &user) const;
  /// Calls `learn` with what is known where `condition` has the value `holds`.
  void implications(llvm::Value *condition, bool holds, Learner learn, int depth = 0) const;
  void learnFromBranch(llvm::BasicBlock &block);

  struct Guard {
    llvm::BasicBlockEdge edge;
    llvm::ConstantFPRange range;
  };

  llvm::Function &function;
  llvm::FunctionAnalysisManager &analyses;
  const llvm::DominatorTree &dominators;
  llvm::DenseMap<llvm::Value *, llvm::ConstantFPRange> known;
  llvm::DenseMap<llvm::Value *, llvm::SmallVector<Guard, 0>> guards;
};

} // namespace xvcc

#include "flags/ranges/UseRanges.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

void xvcc::useRanges(Function &function, FunctionAnalysisManager &analyses,
                     function_ref<void(const Ranges &)> rewrite) {
  Ranges ranges(function, analyses);
  SmallVector<std::pair<Instruction *, bool>> decided;
  for (Instruction &instruction : instructions(function))
    if (instruction.getType()->isIntegerTy(1))
      if (std::optional<bool> result = ranges.decide(&instruction))
        decided.emplace_back(&instruction, *result);
  rewrite(ranges);
  for (auto [comparison, result] : decided)
    comparison->replaceAllUsesWith(ConstantInt::getBool(comparison->getType(), result));
}

#pragma once

#include <llvm/IR/Instructions.h>

#include <map>
#include <vector>

namespace xvcc::undefined {

/// Gives one number to values that are spelt alike, which the optimiser may therefore merge. Two
/// loads of one address count as alike, whatever is stored between them.
class Expressions {
public:
  unsigned numberOf(const llvm::Value *value, unsigned depth = 0) {
    if (auto known = numbers.find(value); known != numbers.end())
      return known->second;
    std::vector<uintptr_t> spelling = {reinterpret_cast<uintptr_t>(value)};
    if (depth < deepest && llvm::isa<llvm::BinaryOperator, llvm::CastInst, llvm::LoadInst,
                                     llvm::GetElementPtrInst, llvm::CallInst>(value)) {
      const auto *instruction = llvm::cast<llvm::Instruction>(value);
      spelling.clear();
      for (const llvm::Value *operand : instruction->operands())
        spelling.push_back(numberOf(operand, depth + 1));
      if (llvm::Instruction::isCommutative(instruction->getOpcode()))
        llvm::sort(spelling);
      spelling.push_back(instruction->getOpcode());
      spelling.push_back(reinterpret_cast<uintptr_t>(value->getType()));
    }
    unsigned number = spellings.try_emplace(std::move(spelling), spellings.size()).first->second;
    numbers[value] = number;
    return number;
  }

private:
  static constexpr unsigned deepest = 64;
  llvm::DenseMap<const llvm::Value *, unsigned> numbers;
  std::map<std::vector<uintptr_t>, unsigned> spellings;
};

} // namespace xvcc::undefined

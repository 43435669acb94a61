// nvcc puts the term first that is ready sooner. A load, a variable's merge or a function's result
// is ready in program order, and plain arithmetic one step after its last operand.
//
//   %r = call float @llvm.fabs.f32(float %a)
//   %q = fmul float %r, %b
//   %p = fmul float %c, %d
//   %s = fadd float %q, %p                      %s = fadd float %p, %q
#include "flags/passes/SumOrder.h"

#include "flags/passes/NvccView.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {

SumOrder::SumOrder(Function &function) {
  constexpr uint64_t perBlock = uint64_t{1} << 32;
  DenseMap<const Value *, uint64_t> ranks;
  for (Argument &argument : function.args())
    ranks[&argument] = argument.getArgNo() + 3;
  uint64_t startOfBlock = 0;
  for (BasicBlock *block : ReversePostOrderTraversal(&function)) {
    uint64_t latest = startOfBlock += perBlock;
    for (Instruction &instruction : *block) {
      uint64_t rank = 0;
      if (isOperatorToNvcc(instruction)) {
        for (Value *operand : instruction.operands())
          rank = std::max(rank, ranks.lookup(operand));
        rank += !isAbsentInNvcc(instruction) && !isa<UnaryOperator>(instruction);
      } else {
        rank = ++latest;
      }
      ranks[&instruction] = rank;
      Instruction *left = nullptr;
      Instruction *right = nullptr;
      if (match(&instruction, m_FAdd(m_Instruction(left), m_Instruction(right))))
        sums.push_back({&instruction, ranks.lookup(right) < ranks.lookup(left) ? right : left});
    }
  }
}

void SumOrder::apply() const {
  for (const auto &[instruction, firstTerm] : sums)
    if (auto *sum = cast_if_present<BinaryOperator>(instruction))
      if (sum->getOperand(1) == firstTerm)
        sum->swapOperands();
}

} // namespace xvcc

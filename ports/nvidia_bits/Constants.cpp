// ptxas does not run the hardware's approximation on a constant. It rounds the exact result.
//
//   %y = call float @llvm.nvvm.lg2.approx.f(float 0.5)      ; -1, where the GPU gives -0.99999988
#include "flags/passes/Operation.h"
#include "ports/nvidia_bits/Instructions.h"
#include "ports/nvidia_bits/Passes.h"
#include "ports/nvidia_bits/model/Sequences.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Local.h>

#include <cmath>

using namespace llvm;

namespace xvcc::nvidia {
namespace {

double inverse(double x) { return 1 / x; }
double inverseRoot(double x) { return 1 / std::sqrt(x); }

struct Approximation {
  StringLiteral instruction;
  double (*model)(double);
  double (*exact)(double);
};

constexpr Approximation approximations[] = {
#define XVCC_APPROXIMATION(instruction, Real, model, exact)                                        \
  {instruction, [](double x) -> double { return model(static_cast<Real>(x)); }, exact},
#include "ports/nvidia_bits/model/Approximations.def"
};

double flushed(double x) { return isTiny(static_cast<float>(x)) ? std::copysign(0.0, x) : x; }

enum class Folder { Ptxas, Hardware };

Constant *fold(const Instruction &instruction, Folder folder) {
  auto *operand =
      isa<CallInst>(instruction) ? dyn_cast<ConstantFP>(instruction.getOperand(0)) : nullptr;
  if (!operand)
    return nullptr;
  std::string name = instructionOf(instruction);
  const auto *found =
      find_if(approximations, [&](const Approximation &each) { return each.instruction == name; });
  if (found == std::end(approximations) || !found->exact)
    return nullptr;
  double x = operand->getValue().convertToDouble();
  double result = folder == Folder::Hardware          ? found->model(x)
                  : StringRef(name).contains(".ftz.") ? flushed(found->exact(flushed(x)))
                                                      : found->exact(x);
  return ConstantFP::get(
      instruction.getContext(),
      APFloat(std::isnan(result) ? fromBits<float>(nanBits) : static_cast<float>(result)));
}

/// Also folds what follows from the results, which may be the operand of another approximation.
bool foldOnce(Function &function, Folder folder) {
  SmallPtrSet<Value *, 16> affected;
  bool hasFolded = false;
  for (BasicBlock *block : ReversePostOrderTraversal(&function)) {
    for (Instruction &instruction : make_early_inc_range(*block)) {
      Value *value = fold(instruction, folder);
      if (!value && (isa<PHINode>(instruction) || affected.contains(&instruction)))
        value = simplifyInstruction(&instruction, SimplifyQuery(function.getDataLayout()));
      if (!value || instruction.use_empty())
        continue;
      hasFolded = true;
      affected.insert_range(instruction.users());
      instruction.replaceAllUsesWith(value);
    }
    if (affected.contains(block->getTerminator()))
      ConstantFoldTerminator(block);
  }
  return hasFolded;
}

void foldAll(Function &function, Folder folder) {
  bool hasConstant = any_of(instructions(function),
                            [&](const Instruction &each) { return fold(each, folder) != nullptr; });
  while (hasConstant && foldOnce(function, folder))
    removeUnreachableBlocks(function);
}

} // namespace

void foldAsPtxasDoes(Function &function) { foldAll(function, Folder::Ptxas); }

void foldAsHardwareDoes(Function &function) {
  if (hasNvidiaBitsCode(*function.getParent()))
    foldAll(function, Folder::Hardware);
}

} // namespace xvcc::nvidia

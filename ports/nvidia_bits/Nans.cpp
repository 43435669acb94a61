// Every NaN that NVIDIA's float arithmetic gives is 0x7fffffff. Other processors pass an operand's
// on, or give a negative one. Arithmetic can't tell them apart, so only other uses need a test.
//
//   %p = fmul float %a, %b                %p = fmul float %a, %b
//   %s = fadd float %p, %c                %s = fadd float %p, %c
//   store float %s, ptr %out              store float (%s is NaN ? 0x7fffffff : %s), ptr %out
#include "flags/ranges/Ranges.h"
#include "ports/nvidia_bits/Instructions.h"
#include "ports/nvidia_bits/Passes.h"
#include "ports/nvidia_bits/model/SpecialFunctions.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace xvcc::nvidia {
namespace {

/// A change of sign is an addition, unless it is only selected or taken as an integer.
bool changesOnlySignBit(Value *change) {
  return (change->hasOneUse() && isa<BitCastInst>(change->user_back())) ||
         all_of(change->users(), IsaPred<SelectInst>);
}

/// Conversions between float and double keep a NaN's sign and payload, so they are not.
bool isArithmetic(Value *value) {
  if (std::optional<Operation> operation = matchOperation(value))
    return operation->opcode != Opcode::Widen && operation->opcode != Opcode::Narrow;
  auto *call = dyn_cast<CallInst>(value);
  if (isa<UnaryOperator>(value) || (call && call->getIntrinsicID() == Intrinsic::fabs))
    return !changesOnlySignBit(value);
  if (!call)
    return isa<FPToSIInst, FPToUIInst, SIToFPInst, UIToFPInst>(value);
  std::string instruction = instructionOf(*call);
  return is_contained({Intrinsic::trunc, Intrinsic::rint, Intrinsic::roundeven,
                       Intrinsic::nearbyint, Intrinsic::is_fpclass},
                      call->getIntrinsicID()) ||
         (!instruction.empty() && !instruction.starts_with("d2f"));
}

/// Its operand is flushed by a multiplication.
bool isFlushingWidening(Value *value) {
  std::optional<Operation> operation = matchOperation(value);
  return operation && operation->opcode == Opcode::Widen && operation->flushes();
}

bool isChoice(const Value *value) {
  return isa<PHINode, SelectInst, FreezeInst>(value) && value->getType()->isFloatTy();
}

/// Whether the NaN that `value` itself may give is one of arithmetic.
bool hasOnlyComputedNans(Value *value) {
  if (auto *constant = dyn_cast<ConstantFP>(value))
    return !constant->isNaN();
  return isa<UndefValue>(value) || isChoice(value) || isArithmetic(value);
}

bool readsBits(const Use &use) { return !isChoice(use.getUser()) && !isArithmetic(use.getUser()); }

class Choices {
public:
  explicit Choices(Function &function) {
    for (Instruction &choice : instructions(function)) {
      if (!isChoice(&choice))
        continue;
      if (any_of(choice.operands(), [](Value *operand) {
            return operand->getType()->isFloatTy() && !hasOnlyComputedNans(operand);
          }))
        mixed.insert(&choice);
      if (any_of(choice.uses(), readsBits))
        read.insert(&choice);
    }
    for (size_t index = 0; index < mixed.size(); ++index)
      for (User *user : mixed[index]->users())
        if (isChoice(user))
          mixed.insert(user);
    for (size_t index = 0; index < read.size(); ++index)
      for (Value *operand : cast<User>(read[index])->operands())
        if (isChoice(operand))
          read.insert(operand);
  }

  /// A test goes as late as it can: before the read, or where a computed NaN meets a copied one.
  bool needsTest(const Use &use) const {
    Value *value = use.get();
    if (value->getType()->isFloatTy() && isFlushingWidening(use.getUser()))
      return true;
    if (!value->getType()->isFloatTy() || !isa<Instruction>(value) || !hasOnlyComputedNans(value) ||
        mixed.contains(value))
      return false;
    return readsBits(use) || (mixed.contains(use.getUser()) && read.contains(use.getUser()));
  }

private:
  /// Those that may give a NaN that was loaded or passed in.
  SetVector<Value *> mixed;
  /// Those whose bits are read.
  SetVector<Value *> read;
};

Instruction *placeOf(const Use &use) {
  auto *phi = dyn_cast<PHINode>(use.getUser());
  return phi ? phi->getIncomingBlock(use)->getTerminator() : cast<Instruction>(use.getUser());
}

} // namespace

void canonicalizeNans(Function &function, FunctionAnalysisManager &analyses) {
  Choices choices(function);
  Ranges ranges(function, analyses);
  SmallVector<Use *> uses;
  for (Instruction &user : instructions(function))
    for (Use &use : user.operands())
      if (choices.needsTest(use) && ranges.of(use, *placeOf(use)).containsNaN())
        uses.push_back(&use);

  Constant *nan = ConstantFP::get(function.getContext(), APFloat(fromBits<float>(nanBits)));
  // A phi that names a block twice must have one value for it.
  DenseMap<std::pair<Value *, Instruction *>, Value *> tested;
  for (Use *use : uses) {
    Value *&canonical = tested[{use->get(), placeOf(*use)}];
    IRBuilder<> builder(placeOf(*use));
    if (!canonical) {
      // LLVM would take the test of a square root for one of its operand, and then drop it.
      Value *hidden = builder.CreateArithmeticFence(*use, builder.getFloatTy());
      canonical = builder.CreateSelect(builder.CreateFCmpUNO(hidden, hidden), nan, hidden);
    }
    use->set(canonical);
  }
}

} // namespace xvcc::nvidia

// Fuses products into sums, as nvcc and ptxas do together, but before the target is known. The
// back ends fuse nothing more.
//
//   %p = fmul float %a, %b
//   %q = fmul float %c, %d                %q = fmul float %c, %d
//   %s = fsub float %p, %q                %n = fneg float %q
//                                         %s = call float @llvm.fma.f32(%a, %b, %n)
#include "flags/passes/MathSeam.h"
#include "flags/passes/Operation.h"
#include "flags/passes/Passes.h"
#include "flags/passes/Probes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace xvcc {
namespace {

/// nvcc moves the sign of x - y·3 into the constant.
bool isAdditionToNvcc(const Operation &sum) {
  std::optional<Operation> right = matchOperation(sum.operands[1]);
  return sum.opcode == Opcode::Add ||
         (right && right->opcode == Opcode::Multiply && isa<Constant>(right->operands[1]));
}

/// A product, as a term of a sum.
struct Term {
  Operation product;
  unsigned position;
  bool negated;
};

class Fuser {
public:
  Fuser(Function &function, bool reproducible, const Quotients &quotients,
        const Decisions &decisions)
      : function(function), reproducible(reproducible), quotients(quotients), decisions(decisions) {
  }

  /// nvcc fuses written products into additions, and leaves the rest to ptxas. A product that the
  /// first round keeps as an addend has another use in the second.
  void run() {
    if (!reproducible)
      fuseRound(/*isFirst=*/true);
    fuseRound(/*isFirst=*/false);
  }

private:
  void fuseRound(bool isFirst) {
    fusable.clear();
    // All sums choose first, since a fusion changes the uses of the other term.
    SmallVector<std::pair<Operation, Term>> choices;
    forEachOperation(function, [&](const Operation &sum) {
      if (sum.isSum() && allows(sum) && (!isFirst || isAdditionToNvcc(sum)))
        if (std::optional<Term> term = chooseTerm(sum, isFirst))
          choices.emplace_back(sum, *term);
    });

    SmallVector<WeakTrackingVH> unused;
    for (auto &[sum, term] : choices) {
      unused.emplace_back(sum.instruction->getOperand(term.position));
      // An earlier fusion may have replaced its operands.
      fuse(*matchOperation(sum.instruction), term);
    }
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
  }

  bool allows(const Operation &operation) const {
    return operation.policy.has(Setting::Fmad) &&
           operation.policy.has(Setting::Reproducible) == reproducible;
  }

  /// A product that is computed before a loop is not repeated inside it.
  bool areInOneLoop(const Instruction &product, const Instruction &sum) {
    if (product.getParent() == sum.getParent() || reproducible)
      return true;
    if (!loops)
      loops.emplace(DominatorTree(function));
    const Loop *loop = loops->getLoopFor(sum.getParent());
    return !loop || loop->contains(&product);
  }

  bool feedsOnlySums(const Operation &product, Value *value) {
    return all_of(value->users(), [&](User *user) {
      if (onlyObserves(*user))
        return true;
      if (isa<UnaryOperator>(user))
        return feedsOnlySums(product, user);
      std::optional<Operation> sum = matchOperation(user);
      return sum && sum->isSum() && allows(*sum) && sum->flushes() == product.flushes() &&
             areInOneLoop(*product.instruction, *sum->instruction);
    });
  }

  std::optional<Term> fusableTerm(const Operation &sum, unsigned position) {
    Value *value = sum.operands[position];
    bool negated = position == 1 && sum.opcode == Opcode::Subtract;
    for (; isa<UnaryOperator>(value); negated = !negated)
      value = cast<UnaryOperator>(value)->getOperand(0);
    std::optional<Operation> product = matchOperation(value);
    if (!product || product->opcode != Opcode::Multiply || !allows(*product))
      return std::nullopt;
    auto [entry, isNew] = fusable.try_emplace(value);
    if (isNew)
      entry->second = feedsOnlySums(*product, value);
    if (!entry->second)
      return std::nullopt;
    return Term{*product, position, negated};
  }

  /// Of two terms, the one with the higher rank fuses, and else the left one.
  int rankOf(const std::optional<Term> &term, bool isFirstRound) const {
    if (!term)
      return 0;
    if (quotients.contains(term->product.instruction))
      return isFirstRound ? 0 : 3;
    // Doubling is exact, and ptxas sees it as a sum.
    auto *factor = dyn_cast<ConstantFP>(term->product.operands[1]);
    bool doubles = factor && abs(factor->getValue()).isExactlyValue(2);
    return doubles && !isFirstRound && !reproducible ? 1 : 3;
  }

  std::optional<Term> chooseTerm(const Operation &sum, bool isFirstRound) {
    // p - p is 0, not the rounding error of p.
    if (sum.opcode == Opcode::Subtract && sum.operands[0] == sum.operands[1])
      return std::nullopt;
    std::optional<Term> left = fusableTerm(sum, 0);
    std::optional<Term> right = fusableTerm(sum, 1);
    int leftRank = rankOf(left, isFirstRound);
    int rightRank = rankOf(right, isFirstRound);
    if (leftRank == 0 && rightRank == 0)
      return std::nullopt;
    return rightRank > leftRank ? right : left;
  }

  void fuse(const Operation &sum, const Term &term) {
    IRBuilder<> builder(sum.instruction);
    Value *left = term.product.instruction->getOperand(0);
    Value *right = term.product.instruction->getOperand(1);
    Value *addend = sum.instruction->getOperand(1 - term.position);
    if (term.negated)
      left = builder.CreateFNeg(left);
    if (term.position == 0 && sum.opcode == Opcode::Subtract)
      addend = builder.CreateFNeg(addend);

    bool truncates =
        sum.involvesFloat() && (sum.policy.truncates() || term.product.policy.truncates());
    decisions.report(Decision::Fused, Setting::Fmad,
                     truncates ? sum.policy.withTruncation() : sum.policy, *sum.instruction,
                     describe(sum.opcode));
    Policy policy = sum.policy.with(Setting::Fmad, false);
    if (truncates) {
      Value *product = callMathSeam(builder, "__fmul_rz", policy, {left, right});
      sum.replaceWith(Operation{Opcode::Add, policy, {product, addend}}.create(builder));
    } else {
      sum.replaceWith(
          Operation{Opcode::MultiplyAdd, policy, {left, right, addend}}.create(builder));
    }
  }

  Function &function;
  bool reproducible;
  const Quotients &quotients;
  const Decisions &decisions;
  std::optional<LoopInfo> loops;
  DenseMap<Value *, bool> fusable;
};

} // namespace

// clang keeps variables in memory, so a product reaches a sum directly only within an expression.
void fuseReproducibly(Function &function, const Decisions &decisions) {
  Quotients none;
  Fuser(function, true, none, decisions).run();
}

void fuse(Function &function, const Quotients &quotients, const Decisions &decisions) {
  Fuser(function, false, quotients, decisions).run();
}

} // namespace xvcc

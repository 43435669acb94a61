// Approximate division and square root, in the steps that ptxas takes, so that the results on
// NVIDIA are nvcc's and the closing product can fuse on every target. Under -use_fast_math:
//
//   %q = call float @xvcc.division.f32.23(%a, %b)    %r = call float @...fast_rcpf.1(%b)
//                                                    %q = fmul float %a, %r
#include "flags/passes/MathSeam.h"
#include "flags/passes/Operation.h"
#include "flags/passes/Passes.h"
#include "flags/passes/ReciprocalShortcuts.h"

#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include <cmath>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

constexpr float smallestNormal = 0x1p-126F;
constexpr float largestInvertible = 0x1p126F;

bool isApproximate(const Operation &operation, Opcode opcode, Setting precision) {
  return operation.opcode == opcode && operation.involvesFloat() &&
         !operation.policy.has(precision);
}

class DivisionBuilder {
public:
  explicit DivisionBuilder(const Operation &division)
      : builder(division.instruction), dividend(division.operands[0]),
        divisor(division.operands[1]),
        policy(division.policy.only(
            {Setting::Ftz, Setting::Fmad, Setting::Reproducible, Setting::NvidiaBits})) {}

  Value *productWith(Value *reciprocal) {
    return Operation{Opcode::Multiply, policy, {dividend, reciprocal}}.create(builder);
  }

  /// div.full, or without `fullRange` div.approx, which gives 0 for a huge divisor.
  Value *quotient(bool fullRange, const LoopInfo &loops) {
    Value *original = divisor;
    if (fullRange)
      scaleBothIf(original, CmpInst::FCMP_OGT, largestInvertible, 0.25F);
    if (!policy.has(Setting::Ftz))
      scaleBothIf(original, CmpInst::FCMP_OLT, smallestNormal, 0x1p24F);
    if (auto *known = dyn_cast<ConstantFP>(divisor)) {
      float reciprocal = flush(1 / flush(known->getValue().convertToFloat()));
      auto *knownDividend = dyn_cast<ConstantFP>(dividend);
      if (knownDividend && knownDividend->getValue().isNormal())
        if (float product = knownDividend->getValue().convertToFloat() * reciprocal;
            std::isnormal(product))
          return constant(product);
      return productWith(constant(reciprocal));
    }
    if (Value *shortcut = createReciprocalShortcut(builder, divisor, loops))
      return productWith(shortcut);
    return productWith(callMathSeam(builder, "__xvcc_fast_rcpf",
                                    policy.only({Setting::NvidiaBits}).with(Setting::Ftz, true),
                                    divisor));
  }

private:
  static float flush(float x) { return std::fabs(x) < smallestNormal ? std::copysign(0.F, x) : x; }
  Constant *constant(float x) { return ConstantFP::get(builder.getFloatTy(), x); }

  void scaleBothIf(Value *tested, CmpInst::Predicate predicate, float limit, float factor) {
    Value *size = builder.CreateUnaryIntrinsic(Intrinsic::fabs, tested);
    if (auto *known = dyn_cast<ConstantFP>(tested))
      size = ConstantFP::get(tested->getType(), abs(known->getValue()));
    Value *isOutside = builder.CreateFCmp(predicate, size, constant(limit));
    if (match(isOutside, m_Zero()))
      return;
    for (Value **value : {&dividend, &divisor}) {
      Value *scaled = nullptr;
      if (auto *known = dyn_cast<ConstantFP>(*value))
        scaled = constant(known->getValue().convertToFloat() * factor);
      else
        scaled = Operation{Opcode::Multiply,
                           policy.with(Setting::Fmad, false),
                           {*value, constant(factor)}}
                     .create(builder);
      *value = builder.CreateSelect(isOutside, scaled, *value);
    }
  }

  IRBuilder<> builder;
  Value *dividend;
  Value *divisor;
  Policy policy;
};

/// 1/x, and 1/sqrtf(x) where both operations allow it.
Value *createReciprocal(const Operation &division, const LoopInfo &loops,
                        const Decisions &decisions) {
  IRBuilder<> builder(division.instruction);
  Policy ftz = division.policy.only({Setting::Ftz, Setting::NvidiaBits});
  std::optional<Operation> root = matchOperation(division.operands[1]);
  if (root && isApproximate(*root, Opcode::SquareRoot, Setting::PrecSqrt) &&
      !division.policy.has(Setting::PrecSqrt) && root->flushes() == division.flushes()) {
    decisions.report(Decision::Approximated, Setting::PrecSqrt, root->policy, *root->instruction,
                     describe(root->opcode));
    return callMathSeam(builder, "__xvcc_fast_rsqrtf", ftz, root->operands[0]);
  }
  if (division.flushes())
    if (Value *shortcut = createReciprocalShortcut(builder, division.operands[1], loops))
      return shortcut;
  return callMathSeam(builder, "__xvcc_fast_rcpf", ftz, division.operands[1]);
}

void expandDivision(const Operation &division, Quotients &quotients, const LoopInfo &loops,
                    const Decisions &decisions) {
  bool isFast = division.opcode == Opcode::FastDivide;
  bool approximate = isApproximate(division, Opcode::Divide, Setting::PrecDiv);
  bool fullRange = !isFast && !division.policy.has(Setting::Intrinsics);
  auto *known = dyn_cast<ConstantFP>(division.operands[1]);

  APFloat inverse(0.0);
  if (known && !isFast && (fullRange || !approximate) &&
      known->getValue().getExactInverse(&inverse)) {
    Constant *reciprocal = ConstantFP::get(known->getType(), inverse);
    division.replaceWith(DivisionBuilder(division).productWith(reciprocal));
    return;
  }
  if (approximate)
    decisions.report(Decision::Approximated, Setting::PrecDiv, division.policy,
                     *division.instruction, describe(division.opcode));
  // nvcc folds div.full as IEEE, and leaves the other forms to ptxas.
  if (approximate && fullRange && known && isa<Constant>(division.operands[0])) {
    division.replaceWith(IRBuilder<>(division.instruction).CreateFDiv(division.operands[0], known));
  } else if (approximate && !known && match(division.operands[0], m_FPOne())) {
    division.replaceWith(createReciprocal(division, loops, decisions));
  } else if (approximate || isFast) {
    Value *quotient = DivisionBuilder(division).quotient(fullRange, loops);
    quotients.insert(quotient);
    division.replaceWith(quotient);
  }
}

void expandSquareRoot(const Operation &root, const Decisions &decisions) {
  if (root.instruction->use_empty()) {
    root.instruction->eraseFromParent();
    return;
  }
  IRBuilder<> builder(root.instruction);
  Policy ftz = root.policy.only({Setting::Ftz, Setting::NvidiaBits});
  if (isa<Constant>(root.operands[0])) {
    root.replaceWith(Operation{Opcode::SquareRoot, ftz, root.operands}.create(builder));
    return;
  }
  decisions.report(Decision::Approximated, Setting::PrecSqrt, root.policy, *root.instruction,
                   describe(root.opcode));
  root.replaceWith(callMathSeam(builder, "__xvcc_fast_sqrtf", ftz, root.operands));
}

} // namespace

Quotients expandApproximations(Function &function, const LoopInfo &loops,
                               const Decisions &decisions) {
  Quotients quotients;
  forEachOperation(function, [&](const Operation &operation) {
    if (operation.opcode == Opcode::Divide || operation.opcode == Opcode::FastDivide)
      expandDivision(operation, quotients, loops, decisions);
  });
  forEachOperation(function, [&](const Operation &operation) {
    if (isApproximate(operation, Opcode::SquareRoot, Setting::PrecSqrt))
      expandSquareRoot(operation, decisions);
  });
  return quotients;
}

} // namespace xvcc

// `pow(0.5, 23)` is a common way to write a constant. It is exact, so every target would agree.
//
//   call double @__xvcc_math_pow.0(double 0.5, double 23.0)        0x3E80000000000000
#include "flags/passes/MathSeam.h"
#include "flags/passes/Passes.h"

#include <llvm/ADT/APSInt.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

std::optional<APFloat> exactPower(const CallInst &call) {
  const Function *callee = call.getCalledFunction();
  std::optional<MathSeam> seam = callee ? matchMathSeam(*callee) : std::nullopt;
  const APFloat *base = nullptr, *exponent = nullptr;
  APSInt whole(16, /*isUnsigned=*/false);
  bool isExact = false;
  if (!seam || (seam->name != "pow" && seam->name != "powf") ||
      !match(call.getArgOperand(0), m_APFloat(base)) ||
      !match(call.getArgOperand(1), m_APFloat(exponent)) || !base->isNormal() ||
      base->getExactLog2() == INT_MIN ||
      exponent->convertToInteger(whole, APFloat::rmTowardZero, &isExact) != APFloat::opOK)
    return std::nullopt;
  APFloat power = scalbn(APFloat::getOne(base->getSemantics()),
                         base->getExactLog2() * static_cast<int>(whole.getSExtValue()),
                         APFloat::rmNearestTiesToEven);
  return power.isNormal() ? std::optional(power) : std::nullopt;
}

} // namespace

void foldPowersOfTwo(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    auto *call = dyn_cast<CallInst>(&instruction);
    if (std::optional<APFloat> power = call ? exactPower(*call) : std::nullopt) {
      call->replaceAllUsesWith(ConstantFP::get(call->getType(), *power));
      call->eraseFromParent();
    }
  }
}

} // namespace xvcc

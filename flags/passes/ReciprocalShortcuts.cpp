// Under ftz, ptxas makes x of 1/(1/x), and 2^-x of 1/2^x. That changes results, so xvcc does it for
// every target, and keeps ptxas from doing it anywhere else.
//
//   %e = call float @approximateExp2(float %x)        %n = fneg float %x
//   %r = call float @...fast_rcpf.1(float %e)         %r = call float @approximateExp2(float %n)
#include "flags/passes/ReciprocalShortcuts.h"

#include "flags/passes/MathSeam.h"
#include "flags/passes/PortInstructions.h"
#include "flags/passes/Probes.h"

#include <llvm/IR/IntrinsicsNVPTX.h>

using namespace llvm;

namespace xvcc {
namespace {

bool isFlushingSeam(const CallInst &call, StringRef name) {
  const Function *callee = call.getCalledFunction();
  std::optional<MathSeam> seam = callee ? matchMathSeam(*callee) : std::nullopt;
  return seam && seam->name == name && seam->policy && seam->policy->has(Setting::Ftz) &&
         !seam->policy->has(Setting::Reproducible);
}

bool isFlushingExponential(const CallInst &call) {
  if (std::optional<PortInstruction> instruction = matchPortInstruction(call))
    return instruction->name.starts_with("approximateExp") && instruction->flushes;
  // The second is the vendor's exp2f.
  return isFlushingSeam(call, "exp2f") || call.getIntrinsicID() == Intrinsic::nvvm_ex2_approx_ftz;
}

} // namespace

Value *createReciprocalShortcut(IRBuilderBase &builder, Value *divisor, const LoopInfo &loops) {
  auto *result = dyn_cast<CallInst>(divisor);
  if (!result)
    return nullptr;
  if (isFlushingSeam(*result, "__xvcc_fast_rcpf"))
    return result->getArgOperand(0);

  auto *power = isOpaqueMarker(*result) ? dyn_cast<CallInst>(result->getArgOperand(0)) : result;
  // nvcc unrolls a loop, and a power from before it then has several uses.
  const Loop *loop = loops.getLoopFor(builder.GetInsertBlock());
  if (!power || !isFlushingExponential(*power) || !hasOneRealUse(*power) ||
      !hasOneRealUse(*result) || (loop && !loop->contains(power)))
    return nullptr;
  auto copyWith = [&](CallInst &call, Value *operand) {
    Instruction *copy = call.clone();
    copy->setOperand(0, operand);
    return builder.Insert(copy);
  };
  Value *inverse = copyWith(*power, builder.CreateFNeg(power->getArgOperand(0)));
  return power == result ? inverse : copyWith(*result, inverse);
}

} // namespace xvcc

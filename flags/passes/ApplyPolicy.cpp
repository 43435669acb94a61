// Gives the policy a form that survives optimisation. In a file built with -ftz=true:
//
//   %n = fneg float %x                           %f = call float @xvcc.flush.f32.1(float %x)
//                                                %n = fneg float %f
//   %s = fadd float %n, %y                       %s = fadd float %n, %y
//   %p = fmul float %s, %y, !xvcc.policy !{0}    %p = call float @xvcc.multiplication.f32.0(...)
//   %r = call float @__xvcc_math_sinf(%p)        %r = call float @__xvcc_math_sinf.1(%p)
#include "flags/passes/FastTanh.h"
#include "flags/passes/MathSeam.h"
#include "flags/passes/Operation.h"
#include "flags/passes/Passes.h"
#include "flags/passes/PortInstructions.h"
#include "flags/passes/WrittenPolicy.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace xvcc {
namespace {

/// The functions that `intrinsics` replaces by their `__` forms.
constexpr StringLiteral replacedFunctions[] = {"sinf",   "cosf",   "tanf", "sincosf",
                                               "expf",   "exp10f", "logf", "log2f",
                                               "log10f", "powf",   "tanhf"};

/// The library's names for the operations that C++ has no operator for.
std::optional<Opcode> libraryOpcode(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!call || !call->getCalledFunction())
    return std::nullopt;
  return StringSwitch<std::optional<Opcode>>(call->getCalledFunction()->getName())
      .Case("__xvcc_policy_flushed", Opcode::Flush)
      .Case("__xvcc_policy_fast_divide", Opcode::FastDivide)
      .Case("__xvcc_policy_regroupable_product", Opcode::Multiply)
      .Default(std::nullopt);
}

Value *createFlush(IRBuilderBase &builder, Value *value, Policy policy) {
  if (!policy.has(Setting::Ftz))
    return value;
  return Operation{Opcode::Flush, policy.only({Setting::Ftz, Setting::Reproducible}), {value}}
      .createTagged(builder);
}

void applyToOperation(Operation operation, Policy policy) {
  operation.policy = policy;
  if (operation.canBePlain(modulePolicy(*operation.instruction->getModule())))
    return;
  IRBuilder<> builder(operation.instruction);
  operation.replaceWith(operation.createTagged(builder));
}

bool isReplaced(StringRef name, Policy policy, const Module &module) {
  return policy.has(Setting::Intrinsics) && is_contained(replacedFunctions, name) &&
         !(name == "tanhf" && module.getModuleFlag(lacksFastTanhFlag));
}

Function *specializedSeam(Function &seam, StringRef name, Policy policy) {
  std::string called = name.str();
  if (isReplaced(name, policy, *seam.getParent()))
    called.insert(0, "__");
  // They differ only on AMD, where rsqrtf refines the hardware's root.
  if (policy.has(Setting::Intrinsics) && name == "rsqrtf")
    called = "__xvcc_fast_rsqrtf";
  return declareMathSeam(*seam.getParent(), called, policy.with(Setting::StrictAliasing, false),
                         seam.getFunctionType());
}

void applyToMathCall(CallInst &call, StringRef name, Policy policy, const Decisions &decisions) {
  if (isReplaced(name, policy, *call.getModule()))
    decisions.report(Decision::Replaced, Setting::Intrinsics, policy, call, name);
  if (policy.has(Setting::Ftz) && call.getType()->isFloatTy())
    decisions.report(Decision::Flushed, Setting::Ftz, policy, call, name);
  call.setCalledFunction(specializedSeam(*call.getCalledFunction(), name, policy));
  // clang makes every device call convergent, and its arguments `noundef`.
  call.setAttributes({});
}

void applyToInstruction(Instruction &instruction, Policy policy, const Decisions &decisions) {
  if (!policy.has(Setting::StrictAliasing)) {
    instruction.setMetadata(LLVMContext::MD_tbaa, nullptr);
    instruction.setMetadata(LLVMContext::MD_tbaa_struct, nullptr);
  }
  if (isa<FPMathOperator>(instruction))
    instruction.copyFastMathFlags(FastMathFlags());

  if (std::optional<Operation> operation = matchOperation(&instruction)) {
    if (policy.has(Setting::Ftz) && operation->involvesFloat())
      decisions.report(Decision::Flushed, Setting::Ftz, policy, instruction,
                       describe(operation->opcode));
    applyToOperation(*operation, policy);
  } else if (instruction.getOpcode() == Instruction::FNeg && instruction.getType()->isFloatTy()) {
    IRBuilder<> builder(&instruction);
    instruction.setOperand(0, createFlush(builder, instruction.getOperand(0), policy));
  } else if (auto *call = dyn_cast<CallInst>(&instruction); call && call->getCalledFunction()) {
    std::optional<MathSeam> seam = matchMathSeam(*call->getCalledFunction());
    if (seam && !seam->policy)
      applyToMathCall(*call, seam->name, policy, decisions);
  }
}

} // namespace

void applyPolicy(Module &module, Policy filePolicy, const Decisions &decisions) {
  setModulePolicy(module, filePolicy);
  for (Function &function : module) {
    for (Instruction &instruction : make_early_inc_range(instructions(function))) {
      Policy policy = writtenPolicy(instruction, filePolicy).effective();
      instruction.setMetadata(writtenPolicyKind, nullptr);
      if (policy.has(Setting::Reproducible) && !hasReproducibleCode(module))
        noteReproducibleCode(module);
      applyToInstruction(instruction, policy, decisions);
    }
    simplifyFlushes(function);
    fuseReproducibly(function, decisions);
  }

  // What is left of the headers' declarations is their addresses.
  for (Function &function : make_early_inc_range(module)) {
    std::optional<MathSeam> seam = matchMathSeam(function);
    if (!seam || seam->policy)
      continue;
    if (!function.use_empty())
      function.replaceAllUsesWith(specializedSeam(function, seam->name, filePolicy.effective()));
    function.eraseFromParent();
  }
}

void applyLibraryPolicy(Function &function, Policy policy) {
  Policy strict = policy.withoutRelaxations();
  if (Function *opaque = function.getParent()->getFunction(opaqueName))
    opaque->addFnAttr(Attribute::Speculatable);
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (std::optional<Opcode> opcode = libraryOpcode(instruction)) {
      IRBuilder<> builder(&instruction);
      Operation operation{*opcode, *opcode == Opcode::Multiply ? policy : strict, {}};
      append_range(operation.operands, cast<CallInst>(instruction).args());
      operation.instruction = &instruction;
      operation.replaceWith(*opcode == Opcode::Flush
                                ? createFlush(builder, operation.operands[0], strict)
                                : operation.create(builder));
    } else if (std::optional<Operation> operation = matchOperation(&instruction)) {
      applyToOperation(*operation, strict);
    }
  }
}

void finishPolicy(Module &module) {
  Policy plain = modulePolicy(module).only({Setting::Ftz});
  setModulePolicy(module, plain);
  if (Function *opaque = module.getFunction(opaqueName))
    removeMarker(*opaque);
  for (Function &function : module) {
    removeRepeatedFlushes(function);
    forEachOperation(function, [&](Operation operation) {
      if (!operation.isTagged())
        return;
      operation.policy = operation.policy.only({Setting::Ftz, Setting::Reproducible});
      if (operation.canBePlain(operation.policy.with(Setting::Ftz, plain.has(Setting::Ftz)))) {
        IRBuilder<> builder(operation.instruction);
        operation.replaceWith(operation.createPlain(builder));
      }
    });
  }
}

} // namespace xvcc

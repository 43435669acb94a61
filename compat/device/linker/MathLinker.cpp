#include "compat/device/linker/MathLinker.h"

#include "compat/device/linker/DeviceLibrary.h"
#include "compat/device/linker/MathFunctions.h"
#include "flags/passes/MathSeam.h"
#include "flags/passes/Operation.h"
#include "flags/passes/Passes.h"
#include "flags/passes/PortInstructions.h"
#include "ports/common/Unsupported.h"
#include "ports/nvidia_bits/Symbols.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

using namespace llvm;

namespace xvcc {
namespace {

using enum Setting;

Policy nvccSettings(Policy policy) { return policy.only({Ftz, PrecDiv, PrecSqrt, Fmad}); }

/// The settings of a call that reach inside the function.
Policy innerPolicy(StringRef name, MathKind kind, Policy call) {
  if (kind == MathKind::Operation)
    return call.only({Ftz, PrecDiv, PrecSqrt, Fmad, Intrinsics, Reproducible});
  // The relaxations reach only the scaling of an argument.
  if (kind == MathKind::Fast && call.has(Reassociate))
    return call.only({Ftz, Fmad, NoNans, NoInfs, NoSignedZeros, Reassociate, Reciprocal});
  if (kind == MathKind::Fast && !call.has(Reproducible))
    return call.only({Ftz, Fmad});
  if (name.starts_with("__fmaf_ieee_"))
    call = call.with(Ftz, false);
  return call.only({Ftz, NoNans, NoInfs, Reproducible}).with(Fmad, false);
}

/// Answers libdevice's questions about nvcc's flags.
Value *answerReflection(CallBase &call, Policy policy, unsigned architecture) {
  if (call.getIntrinsicID() == Intrinsic::nvvm_sqrt_f)
    return IRBuilder<>(&call).CreateUnaryIntrinsic(Intrinsic::sqrt, call.getArgOperand(0));
  StringRef question;
  if (!call.getCalledFunction()->getName().ends_with("reflect") ||
      !getConstantStringInfo(call.getArgOperand(0)->stripPointerCasts(), question))
    return nullptr;
  return ConstantInt::get(call.getType(), StringSwitch<unsigned>(question)
                                              .Case("__CUDA_FTZ", policy.has(Ftz))
                                              .Case("__CUDA_PREC_DIV", policy.has(PrecDiv))
                                              .Case("__CUDA_PREC_SQRT", policy.has(PrecSqrt))
                                              .Case("__CUDA_ARCH", architecture)
                                              .Default(0));
}

/// Whether the model of one of NVIDIA's instructions is the same if float arithmetic flushes.
bool canRunFlushing(StringRef symbol) {
  return symbol.contains(".ftz") || symbol.ends_with(".tanh.approx.f32");
}

bool involvesReals(const Function &function) {
  return any_of(function.getFunctionType()->subtypes(),
                [](const Type *type) { return type->isFloatingPointTy(); });
}

class Linker {
public:
  Linker(Module &module, MathLibraries &libraries, LinkStage stage)
      : module(module), stage(stage), own(*libraries.own, module, answerPolicyQuery) {
    if (libraries.nvidia)
      nvidia.emplace(*libraries.nvidia, module, answerPolicyQuery);
    if (libraries.vendor)
      vendor.emplace(*libraries.vendor, module, [&libraries](CallBase &call, Policy policy) {
        return answerReflection(call, policy, libraries.architecture);
      });
  }

  void run() {
    SmallVector<Function *> declarations;
    for (Function &function : module)
      if (function.isDeclaration() && !function.isIntrinsic() && !function.use_empty())
        declarations.push_back(&function);
    for (Function *declaration : declarations) {
      if (Function *definition = define(*declaration)) {
        declaration->replaceAllUsesWith(definition);
        declaration->eraseFromParent();
      }
    }

    prepareCopies(own);
    for (const std::optional<LibraryCopier> *other : {&nvidia, &vendor})
      if (*other)
        prepareCopies(**other);
    if (stage == LinkStage::AfterFusion)
      releasePortInstructions(module);
  }

private:
  static void prepareCopies(const LibraryCopier &library) {
    for (auto [function, policy] : library.copies()) {
      applyLibraryPolicy(*function, policy);
      holdIfPortInstruction(*function, policy);
    }
  }

  Function *define(Function &declaration) {
    std::optional<MathSeam> seam = matchMathSeam(declaration);
    if (!seam)
      return defineWithoutPolicy(declaration.getName());
    const MathFunction *function = findMathFunction(seam->name);
    if (stage == LinkStage::BeforeProbes && function &&
        (function->kind == MathKind::Fast || function->kind == MathKind::Accurate))
      return nullptr;
    Policy policy = seam->policy.value_or(Policy());
    if (Function *original = function ? vendorForm(*function, policy) : nullptr)
      return vendor->copy(*original, nvccSettings(policy));
    if (stage == LinkStage::BeforeFusion && function && function->kind == MathKind::Accurate &&
        declaration.doesNotAccessMemory())
      return nullptr;
    // A function outside the list is one that the compiler makes of accurate ones.
    MathKind kind = function ? function->kind : MathKind::Accurate;
    LibraryCopier &library =
        nvidia && policy.has(NvidiaBits) && involvesReals(declaration) ? *nvidia : own;
    if (Function *original = library.find((mathSeamPrefix + seam->name).str()))
      return library.copy(*original,
                          innerPolicy(seam->name, kind, policy).withSettingOf(policy, NvidiaBits));
    for (User *user : declaration.users())
      if (auto *call = dyn_cast<Instruction>(user))
        reportUnsupported(*call, "xvcc's Math API has no '" + seam->name + "'");
    return nullptr;
  }

  /// Half arithmetic, translated PTX and the like.
  Function *defineWithoutPolicy(StringRef symbol) {
    Policy policy = Policy().with(Fmad, false).with(NvidiaBits, nvidia.has_value());
    // So that a kernel can still run in the processor's flush mode.
    if (symbol.starts_with(XVCC_NVIDIA_PREFIX) && canRunFlushing(symbol))
      policy = policy.withSettingOf(modulePolicy(module), Ftz);
    if (Function *original = own.find(symbol))
      return own.copy(*original, policy);
    Function *original = vendor ? vendor->find(symbol) : nullptr;
    return original ? vendor->copy(*original, Policy()) : nullptr;
  }

  /// Operations and intrinsics have nvcc's bits in either library.
  Function *vendorForm(const MathFunction &function, Policy policy) const {
    if (!vendor || policy.has(Reproducible) || policy.has(NvidiaBits) ||
        function.kind == MathKind::Operation || function.name.starts_with("__"))
      return nullptr;
    Function *original = vendor->find(("__nv_" + function.name).str());
    return original && original->getFunctionType() == function.type(module.getContext()) ? original
                                                                                         : nullptr;
  }

  Module &module;
  LinkStage stage;
  LibraryCopier own;
  std::optional<LibraryCopier> nvidia;
  std::optional<LibraryCopier> vendor;
};

} // namespace

void linkMathApi(Module &module, MathLibraries &libraries, LinkStage stage) {
  Linker(module, libraries, stage).run();
}

} // namespace xvcc

// Before:  %x = load i32, ptr addrspacecast (ptr addrspace(1) @threadIdx to ptr)
// After:   %threadIdx = alloca [3 x i32]      ; filled from llvm.nvvm.read.ptx.sreg.tid.*
//          %x = load i32, ptr %threadIdx
#include "compat/builtins/Builtins.h"

#include "compat/builtins/DeviceLaunches.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>

#include <regex>

using namespace llvm;

namespace xvcc {
namespace {

/// Gives each function that uses the variable a copy of its own, which optimisation removes.
void lowerVariable(Module &module, StringRef name, StringRef specialRegister) {
  GlobalVariable *variable = module.getNamedGlobal(name);
  if (!variable || !variable->isDeclaration())
    return;
  convertUsersOfConstantsToInstructions({variable});

  DenseMap<Function *, Value *> copies;
  for (User *user : make_early_inc_range(variable->users())) {
    // clang refers to a device variable only through a cast to a generic pointer.
    auto *cast = dyn_cast<AddrSpaceCastInst>(user);
    if (!cast)
      continue;
    Value *&copy = copies[cast->getFunction()];
    if (!copy) {
      IRBuilder<> builder(&cast->getFunction()->front().front());
      builder.SetCurrentDebugLocation({});
      Type *word = builder.getInt32Ty();
      copy = builder.CreateAlloca(ArrayType::get(word, 3), nullptr, name);
      for (auto [index, axis] : enumerate(StringRef("xyz"))) {
        std::string reader =
            ("llvm.nvvm.read.ptx.sreg." + specialRegister + "." + Twine(axis)).str();
        builder.CreateStore(builder.CreateIntrinsic(Intrinsic::lookupIntrinsicID(reader), {}),
                            builder.CreateConstGEP1_32(word, copy, index));
      }
    }
    cast->replaceAllUsesWith(copy);
    cast->eraseFromParent();
  }
  if (variable->use_empty())
    variable->eraseFromParent();
}

/// clang gives every atomic the scope of the whole system, which makes a swap slow.
void lowerCompareAndSwap(Module &module, unsigned width) {
  Function *swap = module.getFunction("__xvcc_compare_and_swap_" + std::to_string(width));
  if (!swap)
    return;
  SyncScope::ID device = module.getContext().getOrInsertSyncScopeID("device");
  for (User *user : make_early_inc_range(swap->users())) {
    auto *call = cast<CallInst>(user);
    IRBuilder<> builder(call);
    Value *outcome = builder.CreateAtomicCmpXchg(
        call->getArgOperand(0), call->getArgOperand(1), call->getArgOperand(2), std::nullopt,
        AtomicOrdering::Monotonic, AtomicOrdering::Monotonic, device);
    call->replaceAllUsesWith(builder.CreateExtractValue(outcome, 0));
    call->eraseFromParent();
  }
  swap->eraseFromParent();
}

/// annotate("nvvm.cluster_dim", 2, 1, 1) becomes the attribute "nvvm.cluster_dim"="2,1,1".
/// Returns whether `entry`, of llvm.global.annotations, was of that kind.
bool lowerAnnotation(Constant &entry) {
  auto *function = dyn_cast<Function>(entry.getOperand(0)->stripPointerCasts());
  StringRef name;
  if (!function || !getConstantStringInfo(entry.getOperand(1), name) || !name.starts_with("nvvm."))
    return false;
  SmallVector<std::string> values;
  if (auto *arguments = dyn_cast<GlobalVariable>(entry.getOperand(4)->stripPointerCasts()))
    for (unsigned i = 0; Constant *value = arguments->getInitializer()->getAggregateElement(i); ++i)
      values.push_back(std::to_string(cast<ConstantInt>(value)->getZExtValue()));
  if (!values.empty())
    function->addFnAttr(name, join(values, ","));
  return true;
}

void lowerAnnotations(Module &module) {
  GlobalVariable *list = module.getNamedGlobal("llvm.global.annotations");
  if (!list)
    return;
  SmallVector<Constant *> others;
  for (Use &entry : list->getInitializer()->operands())
    if (!lowerAnnotation(*cast<Constant>(entry)))
      others.push_back(cast<Constant>(entry));
  if (others.empty()) {
    list->eraseFromParent();
    return;
  }
  auto *type = ArrayType::get(others.front()->getType(), others.size());
  list->replaceInitializer(ConstantArray::get(type, others));
}

/// Under -rdc, clang adds a suffix to the name of a static variable once it has seen host code use
/// it. The functions that it emitted before that still refer to the name without one.
void joinRenamedVariables(Module &module) {
  SmallVector<std::pair<GlobalVariable *, GlobalVariable *>> renamings;
  for (GlobalVariable &renamed : module.globals())
    for (StringRef suffix : {"__static__", "__intern__"})
      if (GlobalVariable *early = module.getNamedGlobal(renamed.getName().rsplit(suffix).first);
          early && early != &renamed && early->isDeclaration())
        renamings.emplace_back(early, &renamed);
  for (auto [early, renamed] : renamings) {
    early->replaceAllUsesWith(renamed);
    early->eraseFromParent();
  }
}

/// Puts `__managed__` in the form that LLVM's NVPTX back end reads.
void lowerManagedVariables(Module &module) {
  LLVMContext &context = module.getContext();
  for (GlobalVariable &variable : module.globals()) {
    if (variable.getSection() != "xvcc.managed")
      continue;
    variable.setSection("");
    Metadata *annotation[] = {ValueAsMetadata::get(&variable), MDString::get(context, "managed"),
                              ValueAsMetadata::get(ConstantInt::get(Type::getInt32Ty(context), 1))};
    module.getOrInsertNamedMetadata("nvvm.annotations")
        ->addOperand(MDNode::get(context, annotation));
  }
}

/// LLVM's registers have no type, and ptxas 13.0 may then make `set.ge.f32.s32` give the integer 1.
/// The integer form and a mask give 1.0.
void avoidFloatSetOfIntegers(Function &function) {
  static const std::regex set(
      R"((@!?[%$\w]+\s+)?\b(set[.a-z]*)\.f32(\.[bsu]\d+\s+)(\$\d+)([^;]*;))");
  for (Instruction &instruction : instructions(function)) {
    auto *call = dyn_cast<CallInst>(&instruction);
    auto *assembly = call ? dyn_cast<InlineAsm>(call->getCalledOperand()) : nullptr;
    if (!assembly || !assembly->getAsmString().contains("set."))
      continue;
    std::string text = std::regex_replace(assembly->getAsmString().str(), set,
                                          "$1$2.u32$3$4$5 $1and.b32 $4, $4, 0x3f800000;");
    call->setCalledOperand(InlineAsm::get(assembly->getFunctionType(), text,
                                          assembly->getConstraintString(),
                                          assembly->hasSideEffects()));
  }
}

/// The front end promises this of no parameter, but a launch gives each one real bits.
void markParametersDefined(Function &function) {
  if (function.getCallingConv() == CallingConv::PTX_Kernel)
    for (Argument &parameter : function.args())
      parameter.addAttr(Attribute::NoUndef);
}

/// A table of virtual functions refers to these for the ones that must never be called.
void defineAsTrap(Module &module, StringRef name) {
  Function *function = module.getFunction(name);
  if (!function || !function->isDeclaration())
    return;
  function->setLinkage(GlobalValue::InternalLinkage);
  IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", function));
  builder.CreateIntrinsic(Intrinsic::trap, {});
  builder.CreateUnreachable();
}

} // namespace

void lowerCudaBuiltins(Module &module) {
  lowerVariable(module, "threadIdx", "tid");
  lowerVariable(module, "blockIdx", "ctaid");
  lowerVariable(module, "blockDim", "ntid");
  lowerVariable(module, "gridDim", "nctaid");
  for (unsigned width : {16, 32, 64})
    lowerCompareAndSwap(module, width);
  lowerAnnotations(module);
  joinRenamedVariables(module);
  lowerManagedVariables(module);
  for_each(module, avoidFloatSetOfIntegers);
  for_each(module, markParametersDefined);
  modernizeDeviceLaunches(module);
  defineAsTrap(module, "__cxa_pure_virtual");
  defineAsTrap(module, "__cxa_deleted_virtual");
  // A failed assertion in libstdc++ calls this.
  defineAsTrap(module, "abort");
}

} // namespace xvcc

#include "compat/device/linker/DeviceLibrary.h"

#include "ports/threads/Calls.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace xvcc {
namespace {

/// Drops the code that the answers have cut off, before its callees are copied.
void foldQueries(Function &function, Policy policy, const LibraryCopier::Answerer &answer) {
  SmallVector<WeakVH> calls;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallBase>(&instruction); call && call->getCalledFunction())
      calls.emplace_back(call);
  for (WeakVH &handle : calls) {
    auto *call = cast_if_present<CallBase>(handle);
    Value *value = call ? answer(*call, policy) : nullptr;
    if (!value)
      continue;
    replaceAndRecursivelySimplify(call, value);
    // libdevice declares its query as if it had effects.
    if (handle)
      call->eraseFromParent();
  }
  removeUnreachableBlocks(function);
}

} // namespace

Expected<std::unique_ptr<Module>> openLibrary(StringRef path, LLVMContext &context) {
  SMDiagnostic error;
  if (std::unique_ptr<Module> library = getLazyIRFileModule(path, error, context))
    return library;
  return createFileError(path, createStringError(error.getMessage()));
}

Function *LibraryCopier::find(StringRef symbol) const {
  Function *function = library.getFunction(symbol);
  return function && !function->isDeclaration() ? function : nullptr;
}

Function *LibraryCopier::copy(Function &function, Policy policy) {
  currentPolicy = policy;
  auto *result = cast<Function>(materialize(&function));
  while (!pending.empty()) {
    auto [original, copy] = pending.pop_back_val();
    if (auto *variable = dyn_cast<GlobalVariable>(original)) {
      ValueToValueMapTy map;
      cast<GlobalVariable>(copy)->setInitializer(
          MapValue(variable->getInitializer(), map, RF_None, nullptr, this));
    } else {
      defineCopy(*cast<Function>(original), *cast<Function>(copy));
    }
  }
  return result;
}

Value *LibraryCopier::materialize(Value *value) {
  auto *original = dyn_cast<GlobalObject>(value);
  if (!original || original->getParent() != &library)
    return nullptr;
  auto *function = dyn_cast<Function>(original);
  GlobalObject *&copy = declared[{original, function ? currentPolicy.bits() : 0}];
  if (!copy && function)
    copy = declareCopy(*function);
  else if (!copy)
    copy = declareCopy(*cast<GlobalVariable>(original));
  return copy;
}

Function *LibraryCopier::declareCopy(Function &original) {
  if (original.isDeclaration())
    return cast<Function>(destination
                              .getOrInsertFunction(original.getName(), original.getFunctionType(),
                                                   original.getAttributes())
                              .getCallee());
  Function *copy =
      Function::Create(original.getFunctionType(), GlobalValue::InternalLinkage,
                       original.getName() + "_" + Twine(currentPolicy.bits()), destination);
  pending.emplace_back(&original, copy);
  return copy;
}

GlobalVariable *LibraryCopier::declareCopy(GlobalVariable &original) {
  // State is shared by all copies; tables are merged later.
  GlobalVariable *copy = destination.getNamedGlobal(original.getName());
  if (copy && !original.isConstant())
    return copy;
  copy = new GlobalVariable(destination, original.getValueType(), original.isConstant(),
                            original.getLinkage(), nullptr, original.getName(), nullptr,
                            GlobalValue::NotThreadLocal, original.getAddressSpace());
  copy->copyAttributesFrom(&original);
  if (original.hasInitializer()) {
    if (original.isConstant())
      copy->setLinkage(GlobalValue::InternalLinkage);
    pending.emplace_back(&original, copy);
  }
  return copy;
}

void LibraryCopier::defineCopy(Function &original, Function &copy) {
  cantFail(original.materialize());
  ValueToValueMapTy map;
  for (auto [from, to] : zip(original.args(), copy.args()))
    map[&from] = &to;
  SmallVector<ReturnInst *> returns;
  copy.copyAttributesFrom(&original);
  CloneFunctionBodyInto(copy, original, map, RF_NoModuleLevelChanges, returns);
  foldQueries(copy, currentPolicy, answer);
  ValueToValueMapTy globals;
  RemapFunction(copy, globals, RF_IgnoreMissingLocals, nullptr, this);

  copy.setLinkage(GlobalValue::InternalLinkage);
  for (StringRef attribute : {"target-cpu", "target-features", "denormal-fp-math-f32"})
    copy.removeFnAttr(attribute);
  if (!copy.hasFnAttribute(Attribute::NoInline))
    copy.addFnAttr(Attribute::AlwaysInline);
  copy.addFnAttr(libraryAttribute);
  finished.emplace_back(&copy, currentPolicy);
}

Value *answerPolicyQuery(CallBase &call, Policy policy) {
  auto setting = StringSwitch<std::optional<Setting>>(call.getCalledFunction()->getName())
                     .Case("__xvcc_policy_ftz", Setting::Ftz)
                     .Case("__xvcc_policy_no_nans", Setting::NoNans)
                     .Case("__xvcc_policy_no_infs", Setting::NoInfs)
                     .Case("__xvcc_policy_reproducible", Setting::Reproducible)
                     .Case("__xvcc_policy_nvidia_bits", Setting::NvidiaBits)
                     .Default(std::nullopt);
  if (setting)
    return ConstantInt::getBool(call.getType(), policy.has(*setting));
  if (call.getCalledFunction()->getName() == "__xvcc_policy_flushed" && !policy.has(Setting::Ftz))
    return call.getArgOperand(0);
  return nullptr;
}

} // namespace xvcc

// Each file launches its own copy of a kernel template, built under its own policy. With weak stubs
// the linker would keep one stub, and every file would launch the same copy.
//
//   define linkonce_odr void @_Z1tIiEvv()       define internal void @_Z1tIiEvv()
//
// With -rdc=true, files of one policy share a copy, which xvcc-copies has named. The plain name
// stays for files that only declare the kernel.
//
//   define linkonce_odr void @_Z1tIiEvv()       define linkonce_odr void @_Z1tB10fp5e1c07a2IiEvv()
//                                               @_Z1tIiEvv = weak alias @_Z1tB10fp5e1c07a2IiEvv
#include "compat/hostpass/Passes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/LineIterator.h>
#include <llvm/Support/MemoryBuffer.h>

using namespace llvm;

namespace xvcc::host {
namespace {

/// The arguments that __cudaRegisterFunction and __cudaRegisterVar have in common.
enum RegistrationArgument : uint8_t { Handle, HostAddress, DeviceAddress, DeviceName };

using Functions = SmallSetVector<Function *, 8>;

using Symbols = SmallSetVector<GlobalObject *, 8>;

/// A copy of such a table for each file does no harm. The address of a virtual table is compared.
bool isCopyableTable(const GlobalVariable &variable) {
  return variable.isConstant() && variable.isDiscardableIfUnused() &&
         !variable.getName().starts_with("_ZT");
}

void addUsers(Value &used, Symbols &symbols) {
  for (User *user : used.users()) {
    auto *instruction = dyn_cast<Instruction>(user);
    if (instruction && instruction->getFunction()->isDiscardableIfUnused())
      symbols.insert(instruction->getFunction());
    else if (auto *table = dyn_cast<GlobalVariable>(user); table && isCopyableTable(*table))
      symbols.insert(table);
    else if (isa<ConstantAggregate, ConstantExpr>(user))
      addUsers(*user, symbols);
  }
}

/// `functions`, and each inline or static function or constant table that reaches one of them.
Symbols withUsers(ArrayRef<Function *> functions) {
  Symbols all(from_range, functions);
  for (size_t next = 0; next < all.size(); ++next)
    addUsers(*all[next], all);
  return all;
}

bool hasStaticLocal(const Function &function) {
  return any_of(instructions(function), [](const Instruction &instruction) {
    return any_of(instruction.operand_values(), [](const Value *operand) {
      const auto *variable = dyn_cast<GlobalVariable>(operand);
      return variable && !variable->isConstant() && !variable->hasLocalLinkage() &&
             variable->getName().starts_with("_ZZ");
    });
  });
}

/// Whether a launch of one copy may leave something that another copy would lack.
bool hasVariablesOfItsOwn(Module &module) {
  return any_of(callsOf(module, "__cudaRegisterVar"), [](CallBase *registration) {
    auto *variable = dyn_cast<GlobalVariable>(registration->getArgOperand(HostAddress));
    return variable && variable->hasLocalLinkage() && !variable->isConstant();
  });
}

/// The functions that may change a kernel's attributes.
Symbols findAttributeSetters(Module &module) {
  SmallVector<Function *> setters;
  for (Function &function : module)
    if (function.getName().starts_with("cudaFuncSet") ||
        function.getName().starts_with("cuFuncSet"))
      setters.push_back(&function);
  return withUsers(setters);
}

/// Whether a static variable of an inline function may say that the kernel has been set up, which
/// would hold for one copy only. A cache of the kernel's occupancy, as in CUB, does no harm.
bool mayBeSetUpOnce(Function &stub, const Symbols &setters, bool launchesLeaveState) {
  SmallVector<Function *> surely, ifSetters;
  bool isInTable = false;
  for (Use &use : stub.uses()) {
    auto *user = dyn_cast<Instruction>(use.getUser());
    // Whatever reads a table may pass the kernel on.
    isInTable |= isa<ConstantAggregate, GlobalVariable>(use.getUser());
    if (!user || user->getFunction() == &stub)
      continue;
    auto *call = dyn_cast<CallBase>(user);
    Function *callee = call ? call->getCalledFunction() : nullptr;
    bool goesElsewhere =
        callee && !callee->isDiscardableIfUnused() && !callee->getName().starts_with("cuda");
    if (callee == &stub ? launchesLeaveState : goesElsewhere)
      surely.push_back(user->getFunction());
    else if (callee != &stub)
      ifSetters.push_back(user->getFunction());
  }
  if (isInTable)
    (launchesLeaveState ? surely : ifSetters).push_back(&stub);
  auto remembers = [](GlobalObject *user) {
    return user->hasLinkOnceLinkage() && isa<Function>(user) &&
           hasStaticLocal(*cast<Function>(user));
  };
  return any_of(withUsers(surely), remembers) ||
         any_of(withUsers(ifSetters),
                [&](GlobalObject *user) { return setters.contains(user) && remembers(user); });
}

/// The alias serves files that rely on the symbol without having the definition.
void keepPublicName(GlobalObject &symbol, const Twine &ownName, GlobalValue::LinkageTypes linkage) {
  std::string name = symbol.getName().str();
  symbol.setName(ownName);
  GlobalAlias::create(linkage, name, &symbol)->setVisibility(symbol.getVisibility());
}

void makeLocal(GlobalObject &symbol) {
  symbol.setLinkage(GlobalValue::InternalLinkage);
  symbol.setComdat(nullptr);
}

/// An inline function that reaches one of `stubs` differs from file to file, so it becomes local.
/// Those of a kernel that is set up once stay shared, so that they all use the same copy.
void makeCallersLocal(Module &module, ArrayRef<Function *> stubs) {
  bool launchesLeaveState = hasVariablesOfItsOwn(module);
  Symbols setters = findAttributeSetters(module);
  Symbols shared = withUsers(filter_to_vector(
      stubs, [&](Function *stub) { return mayBeSetUpOnce(*stub, setters, launchesLeaveState); }));
  Symbols callers = withUsers(stubs);
  for (GlobalObject *caller : drop_begin(callers, stubs.size())) {
    if (caller->hasLocalLinkage() || shared.contains(caller))
      continue;
    keepPublicName(*caller, caller->getName() + ".own", caller->getLinkage());
    makeLocal(*caller);
  }
}

} // namespace

void makeCopiesLocal(Module &module, ArrayRef<Function *> stubs) {
  makeCallersLocal(module, stubs);
  for (Function *stub : stubs)
    makeLocal(*stub);
}

Error shareCopiesByPolicy(Module &module, StringRef listPath) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> list = MemoryBuffer::getFile(listPath);
  if (!list)
    return createFileError(listPath, list.getError());
  StringMap<StringRef> copies;
  for (line_iterator line(**list); !line.is_at_end(); ++line)
    copies.insert(line->split(' '));

  Functions stubs;
  for (CallBase *registration : callsOf(module, "__cudaRegisterFunction")) {
    StringRef name;
    getConstantStringInfo(registration->getArgOperand(DeviceName), name);
    StringRef copy = copies.lookup(name);
    if (!copy.empty()) {
      Value *text = IRBuilder<>(registration).CreateGlobalString(copy);
      registration->setArgOperand(DeviceAddress, text);
      registration->setArgOperand(DeviceName, text);
    }
    auto *stub = cast<Function>(registration->getArgOperand(HostAddress));
    if (!stub->isWeakForLinker())
      continue;
    // Even a kernel that keeps its name needs a stub that is no other file's alias.
    keepPublicName(*stub, copy.empty() ? (name + ".explicit").str() : copy.str(),
                   GlobalValue::WeakAnyLinkage);
    stub->setComdat(module.getOrInsertComdat(stub->getName()));
    stubs.insert(stub);
  }
  makeCallersLocal(module, stubs.getArrayRef());
  return Error::success();
}

} // namespace xvcc::host

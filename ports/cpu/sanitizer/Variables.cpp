// A pointer may lead to any variable, so the executor must know them all. Each gets a gap after it,
// in which a stray access lands.
//
//   %row = alloca [8 x float]    %row = alloca i8, i64 288
//                                call void @xvcc.check(@addLocal, null, %row, 32, null)
//   ret void                     call void @xvcc.check(@endLocals, null, %row, 0, null)
//                                ret void
#include "ports/cpu/SharedMemory.h"
#include "ports/cpu/sanitizer/Calls.h"
#include "ports/cpu/sanitizer/Passes.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace xvcc::cpu::sanitizer {
namespace {

/// nvcc aligns a variable for whatever reads it.
constexpr Align anyAccess = Align::Constant<16>();

/// "tile" for `_ZZ1kvE4tile`, and for the `tile.i` of an inlined function. Temporaries have none.
std::string sourceNameOf(const Value &variable) {
  if (variable.getName().contains(".tmp"))
    return "";
  std::string whole = demangle(variable.getName().split('.').first);
  size_t scope = whole.rfind("::");
  return scope == std::string::npos ? whole : whole.substr(scope + 2);
}

uint64_t sizeOf(const GlobalVariable &variable) {
  return variable.getDataLayout().getTypeAllocSize(variable.getValueType());
}

class Announcer {
public:
  Announcer(Function &function, Records &records)
      : function(function), records(records),
        builder(&function.front(), function.front().getFirstNonPHIOrDbgOrAlloca()) {}

  void announceLocals() {
    SmallVector<AllocaInst *> variables;
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (auto *variable = dyn_cast<AllocaInst>(&instruction))
        variables.push_back(variable);
      else if (instruction.isLifetimeStartOrEnd() && &instruction != &*builder.GetInsertPoint())
        instruction.eraseFromParent();
    // It marks where the function's variables begin.
    Value *first = IRBuilder<>(&function.front().front()).CreateAlloca(builder.getInt8Ty());
    announce(Event::AddLocal, first, builder.getInt64(0));
    const DataLayout &layout = function.getDataLayout();
    for (Argument &parameter : function.args())
      if (Type *type = parameter.getParamByValType())
        announce(Event::AddLocal, &parameter, builder.getInt64(layout.getTypeAllocSize(type)));
    for (AllocaInst *variable : variables)
      widenAndAnnounce(*variable);
    for (BasicBlock &block : function)
      if (isa<ReturnInst>(block.getTerminator())) {
        builder.SetInsertPoint(block.getTerminator());
        createCheck(builder, records.describe({Event::EndLocals}), first);
      }
  }

  void announce(Event event, Value *variable, Value *size) {
    createCheck(builder, records.describe({event}, nullptr, records.text(sourceNameOf(*variable))),
                variable, size);
  }

  void startThread() { createCheck(builder, records.describe({Event::StartThread})); }

private:
  void widenAndAnnounce(AllocaInst &variable) {
    IRBuilderBase::InsertPointGuard guard(builder);
    IRBuilder<> before(&variable);
    Value *size = before.CreateMul(
        before.CreateZExt(variable.getArraySize(), before.getInt64Ty()),
        before.getInt64(variable.getDataLayout().getTypeAllocSize(variable.getAllocatedType())));
    variable.setAllocatedType(before.getInt8Ty());
    variable.setOperand(0, before.CreateAdd(size, before.getInt64(localGapBytes)));
    variable.setAlignment(std::max(variable.getAlign(), anyAccess));
    if (variable.getParent() != builder.GetInsertBlock() ||
        builder.GetInsertPoint()->comesBefore(&variable))
      builder.SetInsertPoint(variable.getNextNode());
    announce(Event::AddLocal, &variable, size);
  }

  /// Less than for others, as threads are many and their stacks small.
  static constexpr size_t localGapBytes = 64;

  Function &function;
  Records &records;
  IRBuilder<> builder;
};

void widen(GlobalVariable &variable) {
  LLVMContext &context = variable.getContext();
  Constant *gap = Constant::getNullValue(ArrayType::get(Type::getInt8Ty(context), gapBytes));
  variable.replaceInitializer(ConstantStruct::getAnon({variable.getInitializer(), gap}));
  variable.setAlignment(std::max(variable.getAlign().valueOrOne(), anyAccess));
  // The linker would merge equal constants.
  variable.setUnnamedAddr(GlobalValue::UnnamedAddr::None);
}

} // namespace

void announceVariables(Module &module, ArrayRef<Kernel> kernels) {
  MapVector<Function *, SmallSetVector<GlobalVariable *, 4>> sharedIn;
  for (GlobalVariable &variable : module.globals()) {
    if (variable.getAddressSpace() != sharedAddressSpace || variable.isDeclaration())
      continue;
    variable.setAlignment(std::max(variable.getAlign().valueOrOne(), anyAccess));
    convertUsersOfConstantsToInstructions({&variable});
    for (User *user : variable.users())
      sharedIn[cast<Instruction>(user)->getFunction()].insert(&variable);
  }
  Records records(module);
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    Announcer announcer(function, records);
    if (any_of(kernels, [&](const Kernel &kernel) { return kernel.runThread == &function; }))
      announcer.startThread();
    for (GlobalVariable *variable : sharedIn.lookup(&function))
      announcer.announce(Event::AddShared, variable, records.number(sizeOf(*variable)));
    announcer.announceLocals();
  }
}

void finishImage(Module &module) {
  Records records(module);
  SmallVector<GlobalVariable *> variables;
  for (GlobalVariable &variable : module.globals())
    if (!variable.isDeclaration() && !isRecord(variable) && variable.getName() != imageSymbol)
      variables.push_back(&variable);
  SmallVector<Constant *> fields;
  for (GlobalVariable *variable : variables) {
    fields.append(
        {records.text(sourceNameOf(*variable)), variable, records.number(sizeOf(*variable))});
    widen(*variable);
  }
  auto exported = [&](StringRef name, Constant *value) {
    auto *variable = new GlobalVariable(module, value->getType(), false,
                                        GlobalValue::ExternalLinkage, value, name);
    variable->setVisibility(GlobalValue::ProtectedVisibility);
    return variable;
  };
  GlobalVariable *table =
      exported(tableSymbol, ConstantStruct::getAnon({records.null(), records.record(fields),
                                                     records.number(variables.size())}));
  if (module.getModuleFlag(addressesSymbol))
    exported(addressesSymbol, records.number(1));
  for (CallInst *call : checksIn(module))
    call->setCalledOperand(IRBuilder<>(call).CreateLoad(table->getType(), table));
}

} // namespace xvcc::cpu::sanitizer

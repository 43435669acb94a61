//   store float %x, ptr %p, !tbaa !float    call void @xvcc.check(@writeOfFloat, null, %p, 4, null)
//                                           store float %x, ptr %p
#include "flags/passes/MathSeam.h"
#include "ports/cpu/sanitizer/AccessTypes.h"
#include "ports/cpu/sanitizer/Passes.h"
#include "ports/threads/Accesses.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace xvcc::cpu::sanitizer {
namespace {

/// No instruction of a GPU asks for more.
constexpr uint64_t largestAlignment = 16;

/// Whether it is only ever read and written whole, as one type.
bool isPlainVariable(const AllocaInst &variable) {
  SmallPtrSet<const MDNode *, 2> types;
  for (const User *user : variable.users())
    if (const MDNode *type = cast<Instruction>(user)->getMetadata(LLVMContext::MD_tbaa))
      types.insert(type);
  return types.size() <= 1 && isAllocaPromotable(&variable);
}

bool ordersMemory(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!call)
    return isa<FenceInst>(instruction);
  // The checker itself has no such effects, and a function's own barriers are seen in it.
  return (call->isInlineAsm() ||
          (isa<IntrinsicInst>(call) && call->getCalledFunction()->isTargetIntrinsic())) &&
         call->mayWriteToMemory();
}

class Inserter {
public:
  Inserter(Module &module, uint64_t flags)
      : builder(module.getContext()), records(module), flags(flags) {}

  void run(Function &function) {
    plainVariables.clear();
    SmallVector<Instruction *> originals(make_pointer_range(instructions(function)));
    for (Instruction *instruction : originals)
      if (auto *variable = dyn_cast<AllocaInst>(instruction);
          variable && isPlainVariable(*variable))
        plainVariables.insert(variable);
    for (Instruction *instruction : originals) {
      builder.SetInsertPoint(instruction);
      // clang gives no line to the store of a parameter.
      if (DISubprogram *scope = function.getSubprogram(); scope && !instruction->getDebugLoc())
        builder.SetCurrentDebugLocation(
            DILocation::get(function.getContext(), scope->getLine(), 1, scope));
      visit(*instruction);
    }
  }

private:
  void visit(Instruction &instruction) {
    if (const Value *address = addressOf(instruction))
      return visitAccess(instruction, const_cast<Value *>(address));
    if (auto *copy = dyn_cast<MemIntrinsic>(&instruction))
      return visitCopy(*copy);
    if (auto *call = dyn_cast<CallInst>(&instruction); call && call->getCalledFunction())
      if (std::optional<MathSeam> seam = matchMathSeam(*call->getCalledFunction()))
        return visitMathCall(*call, seam->name);
    if (!(flags & ChecksType))
      return;
    if (ordersMemory(instruction))
      return createCheck(builder, records.describe({Event::Order}));
    // In each round of a loop, a variable starts with no type.
    if (auto *start = dyn_cast<LifetimeIntrinsic>(&instruction);
        start && start->getIntrinsicID() == Intrinsic::lifetime_start)
      if (auto *variable = dyn_cast<AllocaInst>(start->getArgOperand(0)))
        if (std::optional<TypeSize> size = variable->getAllocationSize(start->getDataLayout()))
          add({Event::Write, ChecksType}, variable, builder.getInt64(*size));
  }

  void visitAccess(Instruction &access, Value *address) {
    uint64_t size = access.getDataLayout().getTypeStoreSize(access.getAccessType());
    uint64_t alignment =
        isa<LoadInst, StoreInst>(access) ? getLoadStoreAlignment(&access).value() : size;
    // clang may know a member to be better aligned than its own access needs.
    add({isa<LoadInst>(access) ? Event::Read : Event::Write, flags,
         std::min({alignment, PowerOf2Ceil(size), largestAlignment})},
        address, builder.getInt64(size), access.getMetadata(LLVMContext::MD_tbaa));
  }

  /// The library's own accesses have no checks.
  void visitMathCall(CallInst &call, StringRef name) {
    for (Value *argument : call.args()) {
      if (!argument->getType()->isPointerTy() || name.starts_with("nan"))
        continue;
      bool readsArray = name.contains("norm");
      Type *element = readsArray                  ? call.getType()
                      : name.starts_with("__vib") ? builder.getInt8Ty()
                      : name.starts_with("frexp") || name.starts_with("remquo")
                          ? builder.getInt32Ty()
                          : call.getArgOperand(0)->getType();
      uint64_t bytes = element->getPrimitiveSizeInBits() / 8;
      Value *count = readsArray ? builder.CreateBinaryIntrinsic(
                                      Intrinsic::smax, call.getArgOperand(0), builder.getInt32(0))
                                : builder.getInt32(1);
      add({readsArray ? Event::Read : Event::Write, flags, bytes}, argument,
          builder.CreateMul(count, builder.getInt32(bytes)));
    }
  }

  void visitCopy(MemIntrinsic &copy) {
    if (auto *transfer = dyn_cast<MemTransferInst>(&copy))
      visitSide(copy, Event::Read, transfer->getRawSource(), transfer->getSourceAlign());
    visitSide(copy, Event::Write, copy.getRawDest(), copy.getDestAlign());
  }

  /// Only the copy of a struct has members, and needs alignment: `memcpy` has neither.
  void visitSide(MemIntrinsic &copy, Event event, Value *address, MaybeAlign alignment) {
    const MDNode *members = copy.getMetadata(LLVMContext::MD_tbaa_struct);
    if (!members)
      return add({event, flags}, address, copy.getLength());
    add({event, flags & ChecksAddress, std::min(alignment.valueOrOne().value(), largestAlignment)},
        address, copy.getLength());
    for (unsigned index = 0; (flags & ChecksType) && index < members->getNumOperands();
         index += 3) {
      auto number = [&](unsigned at) {
        return mdconst::extract<ConstantInt>(members->getOperand(at));
      };
      add({event, ChecksType | IsCopy}, builder.CreatePtrAdd(address, number(index)),
          number(index + 1), cast<MDNode>(members->getOperand(index + 2)));
    }
  }

  void add(Check check, Value *address, Value *size, const MDNode *tag = nullptr) {
    if (plainVariables.contains(address))
      return;
    Constant *type = check.flags & ChecksType ? describeType(records, tag) : nullptr;
    if (!type && check.event == Event::Read)
      check.flags &= ~ChecksType;
    if (check.flags & (ChecksAddress | ChecksType))
      createCheck(builder, records.describe(check, type), address, size);
  }

  IRBuilder<> builder;
  Records records;
  uint64_t flags;
  SmallPtrSet<const Value *, 16> plainVariables;
};

} // namespace

void insertChecks(Module &module, uint64_t flags) {
  module.addModuleFlag(Module::Max, tableSymbol, 1);
  if (flags & ChecksAddress)
    module.addModuleFlag(Module::Max, addressesSymbol, 1);
  Inserter inserter(module, flags);
  for (Function &function : module)
    inserter.run(function);
}

} // namespace xvcc::cpu::sanitizer

#include "ports/cpu/sanitizer/Calls.h"

#include "ports/cpu/sanitizer/Passes.h"

#include <llvm/ADT/SmallVectorExtras.h>

using namespace llvm;

namespace xvcc::cpu::sanitizer {
namespace {

constexpr StringLiteral checkerName = "xvcc.check";
constexpr StringLiteral recordName = "xvcc.record";

const Constant *fieldOf(const Value &record, size_t offset) {
  return cast<GlobalVariable>(record).getInitializer()->getAggregateElement(offset /
                                                                            sizeof(uint64_t));
}

uint64_t numberIn(const Value &record, size_t offset) {
  return cast<ConstantInt>(fieldOf(record, offset))->getZExtValue();
}

Function *declareChecker(Module &module) {
  if (Function *known = module.getFunction(checkerName))
    return known;
  IRBuilder<> types(module.getContext());
  Type *pointer = types.getPtrTy();
  Function *checker = Function::Create(
      FunctionType::get(types.getVoidTy(), {pointer, pointer, pointer, types.getInt64Ty(), pointer},
                        false),
      Function::ExternalLinkage, checkerName, module);
  // The optimiser keeps each call, and still forwards stores to loads across it.
  checker->setOnlyAccessesInaccessibleMemory();
  for (auto attribute : {Attribute::NoUnwind, Attribute::NoCallback, Attribute::NoMerge})
    checker->addFnAttr(attribute);
  return checker;
}

} // namespace

Constant *Records::null() const {
  return ConstantPointerNull::get(PointerType::getUnqual(module.getContext()));
}

Constant *Records::number(uint64_t value) const {
  return ConstantInt::get(Type::getInt64Ty(module.getContext()), value);
}

Constant *Records::stored(Constant *value) {
  Constant *&address = known[value];
  if (!address)
    address = new GlobalVariable(module, value->getType(), true, GlobalValue::PrivateLinkage, value,
                                 recordName, nullptr, GlobalValue::NotThreadLocal, 0);
  return address;
}

Constant *Records::text(StringRef value) {
  return stored(ConstantDataArray::getString(module.getContext(), value));
}

Constant *Records::record(ArrayRef<Constant *> fields) {
  return stored(ConstantStruct::getAnon(module.getContext(), fields));
}

Constant *Records::describe(const Check &check, Constant *type, Constant *name) {
  return record({number(static_cast<uint64_t>(check.event)), number(check.flags),
                 number(check.alignment), type ? type : null(), name ? name : null()});
}

bool isRecord(const GlobalVariable &variable) { return variable.getName().starts_with(recordName); }

void createCheck(IRBuilderBase &builder, Constant *check, Value *address, Value *size) {
  Constant *null = ConstantPointerNull::get(builder.getPtrTy());
  builder.CreateCall(
      declareChecker(*builder.GetInsertBlock()->getModule()),
      {check, null, address ? builder.CreateAddrSpaceCast(address, builder.getPtrTy()) : null,
       size ? builder.CreateZExt(size, builder.getInt64Ty()) : builder.getInt64(0), null});
}

bool hasChecks(const Module &module) { return module.getModuleFlag(tableSymbol) != nullptr; }

SmallVector<CallInst *> checksIn(const Module &module) {
  Function *checker = module.getFunction(checkerName);
  if (!checker)
    return {};
  return map_to_vector(checker->users(), [](User *user) { return cast<CallInst>(user); });
}

bool isCheck(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call && call->getCalledOperand()->getName() == checkerName;
}

Check checkOf(const CallInst &call) {
  const Value &check = *call.getArgOperand(CheckOperand);
  return {static_cast<Event>(numberIn(check, offsetof(Check, event))),
          numberIn(check, offsetof(Check, flags)), numberIn(check, offsetof(Check, alignment))};
}

const Constant *typeOf(const CallInst &call) {
  return dyn_cast<GlobalVariable>(
      fieldOf(*call.getArgOperand(CheckOperand), offsetof(Check, type)));
}

SmallVector<TypeStep> stepsOf(const Constant &type) {
  const Constant &all = *fieldOf(type, offsetof(AccessType, steps));
  SmallVector<TypeStep> steps(numberIn(type, offsetof(AccessType, stepCount)));
  for (auto [index, step] : enumerate(steps))
    step = {numberIn(all, index * sizeof step),
            numberIn(all, index * sizeof step + offsetof(TypeStep, offset))};
  return steps;
}

} // namespace xvcc::cpu::sanitizer

#include "ports/cpu/gang/GangBuilder.h"

#include "ports/cpu/gang/Arithmetic.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SaveAndRestore.h>
#include <llvm/Support/ScopedPrinter.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

/// 0 for a scalar.
unsigned memberCount(Type *type) {
  if (auto *vector = dyn_cast<FixedVectorType>(type))
    return vector->getNumElements();
  return type->isStructTy()  ? type->getStructNumElements()
         : type->isArrayTy() ? type->getArrayNumElements()
                             : 0;
}

Type *memberType(Type *type, unsigned index) {
  return GetElementPtrInst::getTypeAtIndex(type, uint64_t{index});
}

bool isScalar(Type *type) { return !type->isAggregateType() && !type->isVectorTy(); }

SmallVector<Type *> typesOf(ArrayRef<Value *> values) {
  return map_to_vector(values, std::mem_fn(&Value::getType));
}

} // namespace

SmallVector<Field, 1> fieldsOf(Type *type, const DataLayout &layout) {
  if (type->isVoidTy())
    return {};
  if (isScalar(type))
    return {{type, 0}};
  SmallVector<Field, 1> fields;
  for (unsigned index = 0; index < memberCount(type); ++index) {
    Type *member = memberType(type, index);
    uint64_t offset = type->isStructTy()
                          ? layout.getStructLayout(cast<StructType>(type))->getElementOffset(index)
                          : index * layout.getTypeAllocSize(member);
    for (Field field : fieldsOf(member, layout))
      fields.push_back({field.type, offset + field.offset});
  }
  return fields;
}

GangBuilder::GangBuilder(Function &gang, const Divergence &divergence, bool sharesRoutines)
    : IRBuilder<>(BasicBlock::Create(gang.getContext(), "", &gang)), gang(gang),
      divergence(divergence), width(divergence.width), sharesRoutines(sharesRoutines),
      active(gang.getArg(Lanes)) {}

unsigned GangBuilder::costOf(const Value *value) const {
  return isa<Instruction>(value) ? values.at(value).cost : 0;
}

Value *GangBuilder::firstLaneOf(Value *value) const {
  if (auto *argument = dyn_cast<Argument>(value))
    return gang.getArg(argument->getArgNo());
  return isa<Instruction>(value) ? values.at(value).firstLane : value;
}

Value *GangBuilder::strideHolds(const Value *value) {
  return shapeOf(value).isGuess ? values.at(value).strideHolds : getTrue();
}

Value *GangBuilder::spread(Value *first, int64_t stride) {
  Type *type = first->getType()->isPointerTy() ? getInt64Ty() : first->getType();
  SmallVector<Constant *> steps;
  for (int64_t lane = 0; lane < width; ++lane)
    steps.push_back(ConstantInt::getSigned(type, lane * stride));
  if (first->getType()->isPointerTy())
    return CreateGEP(getInt8Ty(), first, ConstantVector::get(steps));
  return CreateAdd(CreateVectorSplat(width, first), ConstantVector::get(steps));
}

// An index's vector is mostly needed only on the rare path of an access, so it is made there.
Vectors GangBuilder::vectorsOf(Value *value) {
  Shape shape = shapeOf(value);
  if (shape.kind == Shape::Uniform)
    return broadcast(firstLaneOf(value));
  if (shape.kind == Shape::Strided && !shape.isGuess)
    return {spread(firstLaneOf(value), shape.stride)};
  if (shape.kind == Shape::Varying || !values.at(value).vectors.empty())
    return values.at(value).vectors;
  return widenArithmetic(*this, *cast<Instruction>(value));
}

Vectors GangBuilder::broadcast(Value *uniform) {
  Vectors vectors = split(uniform);
  for (Value *&scalar : vectors)
    scalar = CreateVectorSplat(width, scalar);
  return vectors;
}

Vectors GangBuilder::split(Value *value) {
  Type *type = value->getType();
  if (type->isVoidTy())
    return {};
  if (isScalar(type))
    return {value};
  Vectors scalars;
  for (unsigned index = 0; index < memberCount(type); ++index)
    scalars.append(split(type->isVectorTy() ? CreateExtractElement(value, index)
                                            : CreateExtractValue(value, index)));
  return scalars;
}

Value *GangBuilder::assemble(Type *type, ArrayRef<Value *> &scalars) {
  if (isScalar(type))
    return scalars.consume_front();
  Value *whole = PoisonValue::get(type);
  for (unsigned index = 0; index < memberCount(type); ++index) {
    Value *member = assemble(memberType(type, index), scalars);
    whole = type->isVectorTy() ? CreateInsertElement(whole, member, index)
                               : CreateInsertValue(whole, member, index);
  }
  return whole;
}

// An inactive lane may hold poison, which would spread to the whole integer.
Value *GangBuilder::lanesWhere(Value *conditions) {
  return CreateBitCast(CreateFreeze(conditions), laneSetType());
}

// Without AVX-512, LLVM would unpack a plain bitcast one bit at a time.
Value *GangBuilder::conditionsOf(Value *lanes) {
  SmallVector<Constant *> toSignBit;
  for (unsigned lane = 0; lane < width; ++lane)
    toSignBit.push_back(getInt32(31 - lane));
  return CreateIsNeg(CreateShl(CreateVectorSplat(width, CreateZExt(lanes, getInt32Ty())),
                               ConstantVector::get(toSignBit)));
}

Value *GangBuilder::allLanesAreActive() {
  return CreateICmpEQ(active, Constant::getAllOnesValue(laneSetType()));
}

Instruction *GangBuilder::copy(const Instruction &instruction,
                               function_ref<Value *(const Use &)> operandFor) {
  Instruction *clone = instruction.clone();
  for (Use &operand : clone->operands())
    operand.set(operandFor(operand));
  // What `__restrict__` promises about one thread says nothing about its neighbours.
  clone->setMetadata(LLVMContext::MD_alias_scope, nullptr);
  clone->setMetadata(LLVMContext::MD_noalias, nullptr);
  return Insert(clone);
}

AllocaInst *GangBuilder::newVariable(Type *type) {
  BasicBlock &entry = function()->getEntryBlock();
  return IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
}

AllocaInst *GangBuilder::scratch(Type *vector, unsigned slot) {
  AllocaInst *&memory = scratchSlots[{vector, slot}];
  if (!memory)
    memory = newVariable(vector);
  return memory;
}

Vectors GangBuilder::either(Value *isUsual, function_ref<Vectors()> usual,
                            function_ref<Vectors()> rare) {
  if (isUsual == getTrue())
    return usual();
  BasicBlock *starts[] = {newBlock(), newBlock()};
  BasicBlock *after = newBlock();
  CreateCondBr(isUsual, starts[0], starts[1], MDBuilder(getContext()).createBranchWeights(64, 1));
  Vectors merged;
  for (BasicBlock *start : starts) {
    SetInsertPoint(start);
    for (auto [index, result] : enumerate(start == starts[0] ? usual() : rare())) {
      if (index == merged.size())
        merged.push_back(PHINode::Create(result->getType(), 2, "", after));
      cast<PHINode>(merged[index])->addIncoming(result, GetInsertBlock());
    }
    CreateBr(after);
  }
  SetInsertPoint(after);
  return merged;
}

void GangBuilder::when(Value *condition, function_ref<void()> body, MDNode *weights) {
  BasicBlock *start = newBlock();
  BasicBlock *after = newBlock();
  CreateCondBr(condition, start, after, weights);
  SetInsertPoint(start);
  body();
  CreateBr(after);
  SetInsertPoint(after);
}

Function *GangBuilder::defineRoutine(StringRef name, ArrayRef<Value *> arguments, Routine body) {
  auto declare = [&](Type *result) {
    return Function::Create(FunctionType::get(result, typesOf(arguments), false),
                            Function::InternalLinkage, "", gang.getParent());
  };
  // Only the body tells the type of the result.
  Function *draft = declare(getVoidTy());
  InsertPointGuard place(*this);
  SetInsertPoint(BasicBlock::Create(getContext(), "", draft));
  SetCurrentDebugLocation({});
  SmallVector<Value *> parameters(make_pointer_range(draft->args()));
  SaveAndRestore lanes(active, parameters.pop_back_val());
  SaveAndRestore slots(scratchSlots, decltype(scratchSlots)());
  Vectors results = body(parameters);
  Function *routine =
      declare(results.empty() ? getVoidTy() : StructType::get(getContext(), typesOf(results)));
  Value *all = results.empty() ? nullptr : PoisonValue::get(routine->getReturnType());
  for (auto [index, result] : enumerate(results))
    all = CreateInsertValue(all, result, index);
  CreateRet(all);
  routine->splice(routine->end(), draft);
  for (auto [from, to] : zip(draft->args(), routine->args()))
    from.replaceAllUsesWith(&to);
  draft->eraseFromParent();
  routine->setName(name);
  routine->setCallingConv(CallingConv::Fast);
  for (Attribute::AttrKind kind :
       {Attribute::NoUnwind, Attribute::WillReturn, Attribute::NullPointerIsValid})
    routine->addFnAttr(kind);
  return routine;
}

Vectors GangBuilder::routine(const Twine &name, ArrayRef<Value *> arguments, MemoryEffects effects,
                             Routine body) {
  if (!sharesRoutines)
    return body(arguments);
  SmallVector<Value *> all(arguments);
  all.push_back(active);
  std::string fullName = ("xvcc.gang." + name).str();
  for (Type *type : typesOf(all))
    fullName += "." + to_string(*type);
  Function *callee = gang.getParent()->getFunction(fullName);
  if (!callee)
    callee = defineRoutine(fullName, all, body);
  CallInst *call = CreateCall(callee, all);
  call->setCallingConv(callee->getCallingConv());
  call->setMemoryEffects(effects);
  Vectors results;
  for (unsigned index = 0; index < memberCount(call->getType()); ++index)
    results.push_back(CreateExtractValue(call, index));
  return results;
}

} // namespace xvcc::cpu

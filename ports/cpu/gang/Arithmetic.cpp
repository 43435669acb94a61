//   %y = fmul float %x, 2.0    becomes    %y = fmul <16 x float> %x, splat(2.0)
#include "ports/cpu/gang/Arithmetic.h"

#include "ports/cpu/gang/LaneByLane.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

/// Past this, a guessed stride's vector is kept and not made anew for each use.
constexpr unsigned maxRepeatedCost = 8;

using MaybeVectors = std::optional<Vectors>;

Value *withFlagsOf(const Instruction &original, Value *widened) {
  if (auto *instruction = dyn_cast<Instruction>(widened);
      instruction && instruction->getOpcode() == original.getOpcode())
    instruction->copyIRFlags(&original);
  return widened;
}

/// Applies `create` to each element of a vector's, or to a scalar's one.
Vectors elementwise(GangBuilder &builder, Instruction &instruction,
                    function_ref<Value *(ArrayRef<Value *>)> create) {
  SmallVector<Vectors, 3> operands;
  for (Value *operand : instruction.operands())
    operands.push_back(builder.vectorsOf(operand));
  Vectors results;
  for (size_t element = 0; element < operands.back().size(); ++element) {
    SmallVector<Value *, 3> arguments;
    for (const Vectors &operand : operands)
      arguments.push_back(operand[operand.size() == 1 ? 0 : element]);
    results.push_back(withFlagsOf(instruction, create(arguments)));
  }
  return results;
}

Vectors widenSelect(GangBuilder &builder, SelectInst &select) {
  Value *condition = select.getCondition();
  bool isOneCondition =
      builder.shapeOf(condition).kind == Shape::Uniform && !condition->getType()->isVectorTy();
  return elementwise(builder, select, [&](ArrayRef<Value *> operands) {
    return builder.CreateSelect(isOneCondition ? builder.firstLaneOf(condition) : operands[0],
                                operands[1], operands[2]);
  });
}

// A uniform base stays a scalar, which lets a gather take 32-bit indices.
Vectors widenAddress(GangBuilder &builder, GetElementPtrInst &address) {
  SmallVector<Value *> operands;
  for (Value *operand : address.operands())
    operands.push_back(builder.shapeOf(operand).kind == Shape::Uniform
                           ? builder.firstLaneOf(operand)
                           : builder.vectorOf(operand));
  return {builder.CreateGEP(address.getSourceElementType(), operands.front(),
                            ArrayRef(operands).drop_front())};
}

/// Between types with different numbers of elements, such as a double and its two words.
MaybeVectors repack(GangBuilder &builder, BitCastInst &cast) {
  unsigned fromBits = cast.getSrcTy()->getScalarSizeInBits();
  unsigned toBits = cast.getDestTy()->getScalarSizeInBits();
  unsigned wholeBits = std::max(fromBits, toBits);
  if (wholeBits > 64 || wholeBits % std::min(fromBits, toBits) != 0)
    return std::nullopt;
  auto integers = [&](unsigned bits) { return builder.vectorType(builder.getIntNTy(bits)); };
  Vectors sources = builder.vectorsOf(cast.getOperand(0));
  Vectors results;
  for (ArrayRef<Value *> left = sources; !left.empty();) {
    Value *whole = Constant::getNullValue(integers(wholeBits));
    for (unsigned shift = 0; shift < wholeBits; shift += fromBits) {
      Value *part = builder.CreateBitCast(left.consume_front(), integers(fromBits));
      whole = builder.CreateOr(builder.CreateShl(builder.CreateZExt(part, whole->getType()), shift),
                               whole);
    }
    for (unsigned shift = 0; shift < wholeBits; shift += toBits)
      results.push_back(builder.CreateBitCast(
          builder.CreateTrunc(builder.CreateLShr(whole, shift), integers(toBits)),
          builder.vectorType(cast.getDestTy()->getScalarType())));
  }
  return results;
}

MaybeVectors widenCast(GangBuilder &builder, CastInst &conversion) {
  if (builder.fields(conversion.getSrcTy()).size() != builder.fields(conversion.getDestTy()).size())
    return repack(builder, cast<BitCastInst>(conversion));
  return elementwise(builder, conversion, [&](ArrayRef<Value *> operands) {
    return builder.CreateCast(conversion.getOpcode(), operands[0],
                              builder.vectorType(conversion.getDestTy()->getScalarType()));
  });
}

MaybeVectors widenIntrinsic(GangBuilder &builder, IntrinsicInst &call) {
  Intrinsic::ID id = call.getIntrinsicID();
  bool reportsOverflow =
      isa<WithOverflowInst>(call) && !call.getArgOperand(0)->getType()->isVectorTy();
  if (!reportsOverflow && (call.getType()->isStructTy() ||
                           !(isTriviallyVectorizable(id) || id == Intrinsic::arithmetic_fence)))
    return std::nullopt;
  SmallVector<Vectors, 3> operands;
  for (auto [index, operand] : enumerate(call.args())) {
    bool staysScalar = isVectorIntrinsicWithScalarOpAtArg(id, index, nullptr);
    if (staysScalar && builder.shapeOf(operand).kind != Shape::Uniform)
      return std::nullopt;
    operands.push_back(staysScalar ? Vectors{builder.firstLaneOf(operand)}
                                   : builder.vectorsOf(operand));
  }
  if (reportsOverflow) {
    Value *pair = builder.CreateBinaryIntrinsic(id, operands[0][0], operands[1][0]);
    return Vectors{builder.CreateExtractValue(pair, 0), builder.CreateExtractValue(pair, 1)};
  }
  Vectors results;
  for (size_t element = 0; element < operands.front().size(); ++element) {
    SmallVector<Value *, 3> arguments;
    for (const Vectors &operand : operands)
      arguments.push_back(operand[operand.size() == 1 ? 0 : element]);
    results.push_back(
        withFlagsOf(call, builder.CreateIntrinsic(
                              builder.vectorType(call.getType()->getScalarType()), id, arguments)));
  }
  return results;
}

/// How many scalars of an aggregate come before the member at `indices`.
size_t firstFieldOf(GangBuilder &builder, Type *type, ArrayRef<unsigned> indices) {
  size_t first = 0;
  for (unsigned index : indices) {
    for (unsigned earlier = 0; earlier < index; ++earlier)
      first += builder.fields(ExtractValueInst::getIndexedType(type, earlier)).size();
    type = ExtractValueInst::getIndexedType(type, index);
  }
  return first;
}

Vectors widenShuffle(GangBuilder &builder, ShuffleVectorInst &shuffle) {
  Vectors sources = builder.vectorsOf(shuffle.getOperand(0));
  sources.append(builder.vectorsOf(shuffle.getOperand(1)));
  Vectors results;
  for (int index : shuffle.getShuffleMask())
    results.push_back(index < 0 ? UndefValue::get(sources[0]->getType()) : sources[index]);
  return results;
}

/// Those that only pick or replace members.
MaybeVectors widenMemberAccess(GangBuilder &builder, Instruction &access) {
  Type *type = access.getOperand(0)->getType();
  size_t first = 0;
  if (auto *extract = dyn_cast<ExtractValueInst>(&access)) {
    first = firstFieldOf(builder, type, extract->getIndices());
  } else if (auto *insert = dyn_cast<InsertValueInst>(&access)) {
    first = firstFieldOf(builder, type, insert->getIndices());
  } else {
    auto *index = dyn_cast<ConstantInt>(access.getOperand(access.getNumOperands() - 1));
    if (!index || index->uge(builder.fields(type).size()))
      return std::nullopt;
    first = index->getZExtValue();
  }
  Vectors whole = builder.vectorsOf(access.getOperand(0));
  if (isa<ExtractValueInst, ExtractElementInst>(access))
    return Vectors(ArrayRef(whole).slice(first, builder.fields(access.getType()).size()));
  llvm::copy(builder.vectorsOf(access.getOperand(1)), whole.begin() + first);
  return whole;
}

MaybeVectors asVectors(GangBuilder &builder, Instruction &instruction) {
  if (isa<BinaryOperator, UnaryOperator>(instruction))
    return elementwise(builder, instruction, [&](ArrayRef<Value *> operands) {
      auto create = [&](ArrayRef<Value *> own) {
        return Vectors{builder.CreateNAryOp(instruction.getOpcode(), own)};
      };
      // x86 converts each register of halves to floats and back.
      if (isa<BinaryOperator>(instruction) && instruction.getType()->getScalarType()->is16bitFPTy())
        return builder.routine(instruction.getOpcodeName(), operands, MemoryEffects::none(), create)
            .front();
      return create(operands).front();
    });
  if (auto *compare = dyn_cast<CmpInst>(&instruction))
    return elementwise(builder, instruction, [&](ArrayRef<Value *> operands) {
      return builder.CreateCmp(compare->getPredicate(), operands[0], operands[1]);
    });
  if (isa<FreezeInst>(instruction))
    return elementwise(builder, instruction, [&](ArrayRef<Value *> operands) {
      return builder.CreateFreeze(operands[0]);
    });
  if (auto *select = dyn_cast<SelectInst>(&instruction))
    return widenSelect(builder, *select);
  if (auto *conversion = dyn_cast<CastInst>(&instruction))
    return widenCast(builder, *conversion);
  if (auto *address = dyn_cast<GetElementPtrInst>(&instruction);
      address && !address->getType()->isVectorTy())
    return widenAddress(builder, *address);
  if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
    return widenIntrinsic(builder, *call);
  if (auto *shuffle = dyn_cast<ShuffleVectorInst>(&instruction))
    return widenShuffle(builder, *shuffle);
  if (isa<ExtractValueInst, InsertValueInst, ExtractElementInst, InsertElementInst>(instruction))
    return widenMemberAccess(builder, instruction);
  return std::nullopt;
}

/// The first lane may be inactive, so nothing that the thread's code promises holds there.
Value *evaluate(GangBuilder &builder, Instruction &instruction, Value *replaced = nullptr,
                Value *replacement = nullptr) {
  auto operandFor = [&](Value *operand) {
    return operand == replaced ? replacement : builder.firstLaneOf(operand);
  };
  if (auto *disjoint = dyn_cast<PossiblyDisjointInst>(&instruction);
      disjoint && disjoint->isDisjoint())
    return builder.CreateAdd(operandFor(instruction.getOperand(0)),
                             operandFor(instruction.getOperand(1)));
  Instruction *result = builder.copy(instruction, operandFor);
  result->dropPoisonGeneratingAnnotations();
  result->dropUBImplyingAttrsAndMetadata();
  return canCreatePoison(cast<Operator>(result)) ? builder.CreateFreeze(result) : result;
}

Value *createTest(GangBuilder &builder, Instruction &instruction, StrideTest test,
                  Value *firstResult) {
  auto span = [&](Value *value) {
    return ConstantInt::getSigned(value->getType(),
                                  builder.shapeOf(value).stride * (builder.width - 1));
  };
  Value *operand = instruction.getOperand(test.operand);
  Value *first = builder.firstLaneOf(operand);
  Value *last = builder.CreateAdd(first, span(operand));
  // Against a constant, which the known range of a thread's index often settles.
  unsigned bits = first->getType()->getIntegerBitWidth();
  APInt lowest = test.isSigned ? APInt::getSignedMinValue(bits) : APInt::getZero(bits);
  bool rises = builder.shapeOf(operand).stride > 0;
  CmpInst::Predicate predicate = rises ? CmpInst::ICMP_ULE : CmpInst::ICMP_UGE;
  Value *passes = builder.CreateICmp(
      test.isSigned ? ICmpInst::getSignedPredicate(predicate) : predicate, first,
      builder.CreateSub(builder.getInt(rises ? lowest - 1 : lowest), span(operand)));
  if (!test.comparesResults)
    return passes;
  Value *distance = builder.CreateSub(evaluate(builder, instruction, operand, last), firstResult);
  return builder.CreateAnd(passes, builder.CreateICmpEQ(distance, span(&instruction)));
}

} // namespace

Vectors widenArithmetic(GangBuilder &builder, Instruction &instruction) {
  MaybeVectors vectors = asVectors(builder, instruction);
  return vectors ? *vectors : runLaneByLane(builder, instruction);
}

GangValue widenStrided(GangBuilder &builder, Instruction &instruction) {
  GangValue value = {.firstLane = evaluate(builder, instruction), .strideHolds = builder.getTrue()};
  if (!builder.shapeOf(&instruction).isGuess)
    return value;
  if (auto test =
          strideTestOf(instruction, [&](const Value *operand) { return builder.shapeOf(operand); }))
    value.strideHolds = createTest(builder, instruction, *test, value.firstLane);
  for (Value *operand : instruction.operands()) {
    value.strideHolds = builder.CreateAnd(value.strideHolds, builder.strideHolds(operand));
    value.cost += builder.costOf(operand);
  }
  if (++value.cost > maxRepeatedCost) {
    value.vectors = widenArithmetic(builder, instruction);
    value.cost = 0;
  }
  return value;
}

} // namespace xvcc::cpu

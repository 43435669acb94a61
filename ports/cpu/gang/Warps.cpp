// A shuffle is a permutation of a vector, and a ballot is a set of lanes.
#include "ports/cpu/gang/Warps.h"

#include "ports/common/TileFormat.h"
#include "ports/cpu/Operations.h"

using namespace llvm;

namespace xvcc::cpu {
namespace {

enum Argument { Selector, Mask, Payload, Operand };

Value *storeInScratch(GangBuilder &builder, Value *vector, unsigned slot) {
  AllocaInst *memory = builder.scratch(vector->getType(), slot);
  builder.CreateStore(vector, memory);
  return memory;
}

GangValue shuffle(GangBuilder &builder, CallInst &call) {
  Type *words = builder.vectorType(builder.getInt32Ty());
  Value *offered = builder.CreateTrunc(builder.vectorOf(call.getArgOperand(Payload)), words);
  // Reductions in blocks of less than a warp count on getting zero from a missing lane.
  auto withZeros = [&] {
    return Vectors{builder.CreateSelect(builder.conditionsOf(builder.active), offered,
                                        Constant::getNullValue(words))};
  };
  Value *values =
      builder.sharesRoutines
          ? withZeros().front()
          : builder.either(
                       builder.allLanesAreActive(), [&] { return Vectors{offered}; }, withZeros)
                .front();

  Value *source = call.getArgOperand(Operand);
  if (builder.shapeOf(source).kind == Shape::Uniform)
    return {.firstLane = builder.CreateExtractElement(values, builder.firstLaneOf(source))};
  Value *sources = builder.vectorOf(source);
  if (isa<Constant>(sources))
    return {.vectors = {builder.CreateShuffleVector(values, PoisonValue::get(words), sources)}};
  Value *addresses =
      builder.CreateGEP(builder.getInt32Ty(), storeInScratch(builder, values, 0), sources);
  return {.vectors = {builder.CreateMaskedGather(words, addresses, Align(4),
                                                 builder.conditionsOf(builder.active))}};
}

GangValue ballot(GangBuilder &builder, CallInst &call) {
  Value *votes = builder.CreateAnd(
      builder.lanesWhere(builder.CreateIsNotNull(builder.vectorOf(call.getArgOperand(Payload)))),
      builder.active);
  Value *mask = call.getArgOperand(Mask);
  if (builder.shapeOf(mask).kind == Shape::Uniform)
    return {.firstLane = builder.CreateAnd(votes, builder.firstLaneOf(mask))};
  return {.vectors = {builder.CreateAnd(builder.broadcast(votes).front(), builder.vectorOf(mask))}};
}

GangValue combine(GangBuilder &builder, CallInst &call) {
  Value *masks = builder.vectorOf(call.getArgOperand(Mask));
  Value *values = builder.vectorOf(call.getArgOperand(Payload));
  Value *results = builder.scratch(masks->getType(), 2);
  create(builder, Operation::CombineWarp,
         {call.getArgOperand(Selector), builder.active, storeInScratch(builder, masks, 0),
          storeInScratch(builder, values, 1), results});
  if (builder.shapeOf(&call).kind != Shape::Uniform)
    return {.vectors = {builder.CreateLoad(masks->getType(), results)}};
  Value *lane = builder.CreateBinaryIntrinsic(Intrinsic::cttz, builder.active, builder.getTrue());
  return {.firstLane =
              builder.CreateLoad(call.getType(), builder.CreateGEP(call.getType(), results, lane))};
}

} // namespace

GangValue widenWarpOperation(GangBuilder &builder, CallInst &call) {
  // A barrier of the warp has no result, and only orders memory, as running in step does.
  if (call.use_empty())
    return {};
  switch (static_cast<WarpOperation>(selectorOf(&call))) {
  case WarpOperation::Shuffle:
    return shuffle(builder, call);
  case WarpOperation::Ballot:
    return ballot(builder, call);
  case WarpOperation::ActiveMask:
    return {.firstLane = builder.active};
  default:
    return combine(builder, call);
  }
}

GangValue widenTiles(GangBuilder &builder, CallInst &call) {
  Type *words = builder.vectorType(builder.getInt32Ty());
  Value *registers = builder.scratch(ArrayType::get(words, tileWords), 0);
  auto placeOf = [&](unsigned word) {
    return builder.CreateConstInBoundsGEP1_32(words, registers, word);
  };
  TileFormat format = TileFormat::from(selectorOf(&call));
  unsigned used[] = {format.words, format.words, format.element == TileElement::Double ? 4U : 2U};
  for (unsigned operand = 0; operand < 3; ++operand) {
    Vectors vectors = builder.vectorsOf(call.getArgOperand(operand + 1));
    for (unsigned word = 0; word < used[operand]; ++word)
      builder.CreateStore(vectors[word], placeOf(2 * operand + word));
  }
  Value *none = Constant::getNullValue(builder.getPtrTy());
  create(builder, Operation::CombineWarp,
         {builder.getInt32(static_cast<uint32_t>(WarpOperation::MultiplyTiles)),
          call.getArgOperand(0), none, none, registers});
  GangValue sums;
  for (unsigned word = firstTileSum; word < tileWords; ++word)
    sums.vectors.push_back(builder.CreateLoad(words, placeOf(word)));
  return sums;
}

} // namespace xvcc::cpu

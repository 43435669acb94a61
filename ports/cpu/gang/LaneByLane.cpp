// Operands go to memory, a loop takes each set bit of the active lanes in turn, and the results
// come back from memory.
#include "ports/cpu/gang/LaneByLane.h"

#include "ports/cpu/Operations.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

/// One scalar of every lane, in memory. Odd integers are widened, since a vector packs them.
class LaneArray {
public:
  LaneArray(GangBuilder &builder, Type *scalar, unsigned slot) : builder(builder), scalar(scalar) {
    stored = scalar->isIntegerTy()
                 ? builder.getIntNTy(PowerOf2Ceil(std::max(8U, scalar->getIntegerBitWidth())))
                 : scalar;
    memory = builder.scratch(builder.vectorType(stored), slot);
  }

  void storeAll(Value *vector) const {
    builder.CreateStore(builder.CreateZExt(vector, builder.vectorType(stored)), memory);
  }
  Value *loadAll() const {
    return builder.CreateTrunc(builder.CreateLoad(builder.vectorType(stored), memory),
                               builder.vectorType(scalar));
  }
  void store(Value *lane, Value *value) const {
    builder.CreateStore(builder.CreateZExt(value, stored), address(lane));
  }
  Value *load(Value *lane) const {
    return builder.CreateTrunc(builder.CreateLoad(stored, address(lane)), scalar);
  }

private:
  Value *address(Value *lane) const { return builder.CreateInBoundsGEP(stored, memory, lane); }

  GangBuilder &builder;
  Type *scalar;
  Type *stored;
  Value *memory;
};

using LaneArrays = std::vector<LaneArray>;

/// The callee may ask which thread it is.
void announceThread(GangBuilder &builder, Value *lane) {
  for (unsigned axis = 0; axis <= rankAxis; ++axis) {
    Value *index = builder.gang.getArg(FirstX + axis);
    builder.CreateStore(axis == 0 || axis == rankAxis ? builder.CreateAdd(index, lane) : index,
                        threadFieldAddress(builder, axis));
  }
}

} // namespace

Vectors runLaneByLane(GangBuilder &builder, Instruction &instruction,
                      function_ref<void(Instruction &)> adjust) {
  // Making a vector may itself take scratch memory, so all are made before any is stored.
  SmallVector<Vectors> operands;
  for (Value *operand : instruction.operands())
    operands.push_back(
        builder.shapeOf(operand).kind == Shape::Uniform ? Vectors() : builder.vectorsOf(operand));
  return runLaneByLane(builder, instruction, operands, adjust);
}

Vectors runLaneByLane(GangBuilder &builder, Instruction &instruction, ArrayRef<Vectors> operands,
                      function_ref<void(Instruction &)> adjust) {
  unsigned slot = 0;
  auto arraysFor = [&](Type *type) {
    LaneArrays arrays;
    for (Field field : builder.fields(type))
      arrays.emplace_back(builder, field.type, slot++);
    return arrays;
  };
  SmallVector<LaneArrays> inputs(operands.size());
  for (auto [operand, vectors, arrays] : zip(instruction.operands(), operands, inputs)) {
    if (!vectors.empty())
      arrays = arraysFor(operand->getType());
    for (auto [array, vector] : zip(arrays, vectors))
      array.storeAll(vector);
  }
  LaneArrays outputs = arraysFor(instruction.getType());

  BasicBlock *before = builder.GetInsertBlock();
  BasicBlock *body = builder.newBlock();
  Value *all = builder.CreateZExt(builder.active, builder.getInt32Ty());
  builder.CreateBr(body);
  builder.SetInsertPoint(body);
  PHINode *left = builder.CreatePHI(builder.getInt32Ty(), 2);
  Value *lane = builder.CreateBinaryIntrinsic(Intrinsic::cttz, left, builder.getTrue());
  if (isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction))
    announceThread(builder, lane);

  Instruction *copy = builder.copy(instruction, [&](const Use &operand) {
    const LaneArrays &arrays = inputs[operand.getOperandNo()];
    if (arrays.empty())
      return builder.firstLaneOf(operand);
    Vectors scalars;
    for (const LaneArray &array : arrays)
      scalars.push_back(array.load(lane));
    ArrayRef<Value *> remaining = scalars;
    return builder.assemble(operand->getType(), remaining);
  });
  if (adjust)
    adjust(*copy);
  for (auto [array, scalar] : zip(outputs, builder.split(copy)))
    array.store(lane, scalar);

  Value *rest = builder.CreateAnd(left, builder.CreateSub(left, builder.getInt32(1)));
  left->addIncoming(all, before);
  left->addIncoming(rest, body);
  BasicBlock *after = builder.newBlock();
  builder.CreateCondBr(builder.CreateIsNotNull(rest), body, after);
  builder.SetInsertPoint(after);

  Vectors results;
  for (const LaneArray &array : outputs)
    results.push_back(array.loadAll());
  return results;
}

} // namespace xvcc::cpu

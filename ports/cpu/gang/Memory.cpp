// An access whose addresses have a known stride is a few vector accesses. If the stride was a
// wrong guess, or inactive lanes forbid that, it falls back to a gather or to single lanes.
#include "ports/cpu/gang/Memory.h"

#include "ports/cpu/Operations.h"
#include "ports/cpu/gang/LaneByLane.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Support/SaveAndRestore.h>
#include <llvm/Support/ScopedPrinter.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

/// Up to this many elements apart, lanes are picked out of whole vectors.
constexpr int64_t maxInterleaving = 4;

class Access {
public:
  Access(GangBuilder &builder, Instruction &instruction)
      : builder(builder), instruction(instruction),
        pointer(getLoadStorePointerOperand(&instruction)), shape(builder.shapeOf(pointer)),
        fields(builder.fields(getLoadStoreType(&instruction))) {
    if (shape.kind != Shape::Varying)
      first = builder.firstLaneOf(pointer);
  }

  Vectors load() {
    if (!hasVectorForm())
      return runLaneByLane(builder, instruction);
    if (shape.kind == Shape::Varying)
      return hasMaskedForm() ? gather(builder.vectorOf(pointer)) : accessAnywhere({});
    // Made before the branch, one mask serves all the loads of these lanes.
    Value *mask =
        isContiguous() && hasMaskedForm() ? builder.conditionsOf(builder.active) : nullptr;
    return ifStrideHolds({}, [&] {
      if (shape.stride == 0)
        return builder.broadcast(scalarCopy());
      if (isContiguous() && isWorkersOwn())
        return Vectors{loadStrided(fields.front())};
      if (mask)
        return Vectors{maskedLoad(mask)};
      return accessStrided({});
    });
  }

  void store() {
    if (!hasVectorForm() || shape.kind == Shape::Uniform) {
      runLaneByLane(builder, instruction);
      return;
    }
    Vectors values = builder.vectorsOf(instruction.getOperand(0));
    if (shape.stride == 0) {
      accessAnywhere(values);
      return;
    }
    ifStrideHolds(values, [&] {
      if (!isContiguous() || !(isWorkersOwn() || hasMaskedForm()))
        return accessStrided(values);
      return builder.either(
          builder.allLanesAreActive(), [&] { return accessAll(values); },
          [&] {
            storeActive(values.front());
            return Vectors();
          });
    });
  }

private:
  int64_t sizeOf(Field field) const {
    return instruction.getDataLayout().getTypeStoreSize(field.type);
  }

  bool hasVectorForm() const {
    return !instruction.isAtomic() && !fields.empty() && all_of(fields, [&](Field field) {
      return instruction.getDataLayout().typeSizeEqualsStoreSize(field.type) &&
             isPowerOf2_64(sizeOf(field)) && sizeOf(field) <= 8;
    });
  }

  /// AVX2 masks and gathers only elements of 32 and 64 bits.
  bool hasMaskedForm() const {
    return all_of(fields, [&](Field field) { return sizeOf(field) >= 4; });
  }
  bool isContiguous() const { return fields.size() == 1 && shape.stride == sizeOf(fields.front()); }
  /// Whether inactive lanes' addresses are safe to read, and to write back.
  bool isWorkersOwn() const {
    return isShared(pointer) || isa<AllocaInst>(getUnderlyingObject(pointer));
  }

  // These take the values of a store, and return those of a load.
  Vectors ifStrideHolds(const Vectors &values, function_ref<Vectors()> usual) {
    return builder.either(builder.strideHolds(pointer), usual,
                          [&] { return accessAnywhere(values); });
  }

  Vectors accessAll(const Vectors &values) {
    if (isa<LoadInst>(instruction))
      return eachField([&](Field field) { return loadStrided(field); });
    for (auto [field, value] : zip(fields, values))
      storeStrided(field, value);
    return {};
  }

  Vectors accessActive(Value *addresses, const Vectors &values) {
    if (isa<LoadInst>(instruction) && hasMaskedForm())
      return gather(addresses);
    SmallVector<Vectors> operands = {{addresses}};
    if (isa<StoreInst>(instruction))
      operands.insert(operands.begin(), values);
    return runLaneByLane(builder, instruction, operands, [&](Instruction &lane) {
      // A routine serves other accesses too.
      lane.dropUnknownNonDebugMetadata();
      lane.setDebugLoc(builder.getCurrentDebugLocation());
    });
  }

  std::string layoutName() const {
    std::string name;
    for (Field field : fields)
      name += to_string(*field.type) + "+" + to_string(field.offset);
    return name;
  }

  Vectors routine(const Twine &name, ArrayRef<Value *> place, const Vectors &values,
                  function_ref<Vectors(ArrayRef<Value *>, const Vectors &)> body) {
    SmallVector<Value *> arguments(place);
    arguments.append(values);
    bool onlyReads = !instruction.mayWriteToMemory();
    return builder.routine(
        Twine(instruction.isVolatile() ? "volatile." : "") + instruction.getOpcodeName() + "." +
            layoutName() + "." + Twine(getLoadStoreAlignment(&instruction).value()) + "." + name,
        arguments, onlyReads ? MemoryEffects::readOnly() : MemoryEffects::unknown(),
        [&](ArrayRef<Value *> own) {
          return body(own.take_front(place.size()), Vectors(own.drop_front(place.size())));
        });
  }

  Vectors accessStrided(const Vectors &values) {
    return routine(Twine(shape.stride), first, values,
                   [&](ArrayRef<Value *> place, const Vectors &own) {
                     SaveAndRestore inRoutine(first, place[0]);
                     return builder.either(
                         builder.allLanesAreActive(), [&] { return accessAll(own); },
                         [&] { return accessActive(builder.spread(first, shape.stride), own); });
                   });
  }

  /// A vector of addresses fills many registers, so the routine makes it from what it can.
  Vectors accessAnywhere(const Vectors &values) {
    APInt constant(64, 0);
    Value *base = pointer;
    for (auto *step = dyn_cast<GetElementPtrInst>(base); step && step->hasAllConstantIndices();
         step = dyn_cast<GetElementPtrInst>(base)) {
      step->accumulateConstantOffset(instruction.getDataLayout(), constant);
      base = step->getPointerOperand();
    }
    auto *element = dyn_cast<GetElementPtrInst>(base);
    auto *index = element && element->getNumIndices() == 1 &&
                          builder.shapeOf(element->getPointerOperand()).kind == Shape::Uniform
                      ? dyn_cast<CastInst>(element->getOperand(1))
                      : nullptr;
    if (!isa_and_nonnull<SExtInst, ZExtInst>(index))
      return routine("anywhere", {builder.vectorOf(base), builder.getInt(constant)}, values,
                     [&](ArrayRef<Value *> place, const Vectors &own) {
                       return accessActive(builder.CreatePtrAdd(place[0], place[1]), own);
                     });
    Type *type = element->getSourceElementType();
    Value *start = builder.CreatePtrAdd(builder.firstLaneOf(element->getPointerOperand()),
                                        builder.getInt(constant));
    return routine(Twine(index->getOpcodeName()) + "." + to_string(*index->getType()) + "." +
                       Twine(instruction.getDataLayout().getTypeAllocSize(type).getFixedValue()),
                   {start, builder.vectorOf(index->getOperand(0))}, values,
                   [&](ArrayRef<Value *> place, const Vectors &own) {
                     Value *indices = builder.CreateCast(index->getOpcode(), place[1],
                                                         builder.vectorType(index->getType()));
                     return accessActive(builder.CreateGEP(type, place[0], indices), own);
                   });
  }

  Vectors eachField(function_ref<Value *(Field)> create) {
    Vectors results;
    for (Field field : fields)
      results.push_back(create(field));
    return results;
  }

  Align alignmentOf(Field field) const {
    return std::min(commonAlignment(getLoadStoreAlignment(&instruction), field.offset),
                    Align(sizeOf(field)));
  }

  Value *addressOf(Field field, int64_t bytesOn = 0) {
    return builder.CreateConstGEP1_64(builder.getInt8Ty(), first, field.offset + bytesOn);
  }

  Value *loadAt(Type *type, Field field, int64_t bytesOn) {
    return builder.CreateAlignedLoad(type, addressOf(field, bytesOn),
                                     commonAlignment(alignmentOf(field), bytesOn),
                                     instruction.isVolatile());
  }

  Value *scalarCopy() {
    return builder.copy(instruction, [&](Value *operand) { return builder.firstLaneOf(operand); });
  }

  Value *maskedLoad(Value *mask) {
    Field field = fields.front();
    return builder.CreateMaskedLoad(builder.vectorType(field.type), addressOf(field),
                                    alignmentOf(field), mask);
  }

  Vectors gather(Value *addresses) {
    return eachField([&](Field field) {
      return builder.CreateMaskedGather(
          builder.vectorType(field.type),
          builder.CreateConstGEP1_64(builder.getInt8Ty(), addresses, field.offset),
          alignmentOf(field), builder.conditionsOf(builder.active));
    });
  }

  /// Two loads, of which the second ends with the last lane's element, so as to read nothing past
  /// it.
  Value *loadInterleaved(Field field, int64_t step) {
    int64_t half = builder.width * step / 2;
    Type *type = FixedVectorType::get(field.type, half);
    SmallVector<int> picks;
    for (int64_t lane = 0; lane < builder.width; ++lane)
      picks.push_back(lane * step + (lane * step < half ? 0 : step - 1));
    Value *low = loadAt(type, field, 0);
    return builder.CreateShuffleVector(
        low, loadAt(type, field, (half - (step - 1)) * sizeOf(field)), picks);
  }

  Value *loadStrided(Field field) {
    int64_t step = shape.stride % sizeOf(field) == 0 ? shape.stride / sizeOf(field) : 0;
    if (step == 1)
      return loadAt(builder.vectorType(field.type), field, 0);
    if (step > 1 && step <= maxInterleaving)
      return loadInterleaved(field, step);
    Value *vector = PoisonValue::get(builder.vectorType(field.type));
    for (int64_t lane = 0; lane < builder.width; ++lane)
      vector =
          builder.CreateInsertElement(vector, loadAt(field.type, field, lane * shape.stride), lane);
    return vector;
  }

  void storeAt(Value *value, Field field, int64_t bytesOn) {
    builder.CreateAlignedStore(value, addressOf(field, bytesOn),
                               commonAlignment(alignmentOf(field), bytesOn),
                               instruction.isVolatile());
  }

  void storeStrided(Field field, Value *vector) {
    if (shape.stride == sizeOf(field))
      return storeAt(vector, field, 0);
    for (int64_t lane = 0; lane < builder.width; ++lane)
      storeAt(builder.CreateExtractElement(vector, lane), field, lane * shape.stride);
  }

  void storeActive(Value *vector) {
    Field field = fields.front();
    Value *conditions = builder.conditionsOf(builder.active);
    if (isWorkersOwn())
      storeAt(builder.CreateSelect(conditions, vector, loadStrided(field)), field, 0);
    else
      builder.CreateMaskedStore(vector, addressOf(field), alignmentOf(field), conditions);
  }

  GangBuilder &builder;
  Instruction &instruction;
  Value *pointer;
  Shape shape;
  SmallVector<Field, 1> fields;
  /// The first lane's address, if there is a stride.
  Value *first = nullptr;
};

void makePrivate(Instruction &atomic) { setAtomicSyncScopeID(&atomic, SyncScope::SingleThread); }

/// All lanes update a private copy in turn, and one exchange publishes it.
Vectors updateOnce(GangBuilder &builder, AtomicRMWInst &update) {
  Type *bits = builder.getIntNTy(update.getDataLayout().getTypeSizeInBits(update.getType()));
  Value *address = builder.firstLaneOf(update.getPointerOperand());
  AllocaInst *copy = builder.newVariable(bits);
  BasicBlock *attempt = builder.newBlock();
  builder.CreateBr(attempt);
  builder.SetInsertPoint(attempt);

  LoadInst *seen = builder.CreateAlignedLoad(bits, address, update.getAlign());
  seen->setAtomic(AtomicOrdering::Monotonic);
  builder.CreateStore(seen, copy);
  Vectors results = runLaneByLane(builder, update, [&](Instruction &lane) {
    lane.setOperand(AtomicRMWInst::getPointerOperandIndex(), copy);
    makePrivate(lane);
  });
  Value *outcome =
      builder.CreateAtomicCmpXchg(address, seen, builder.CreateLoad(bits, copy), update.getAlign(),
                                  update.getOrdering(), AtomicOrdering::Monotonic);
  BasicBlock *done = builder.newBlock();
  builder.CreateCondBr(builder.CreateExtractValue(outcome, 1), done, attempt);
  builder.SetInsertPoint(done);
  return results;
}

} // namespace

Vectors widenLoad(GangBuilder &builder, LoadInst &load) { return Access(builder, load).load(); }

void widenStore(GangBuilder &builder, StoreInst &store) { Access(builder, store).store(); }

Vectors widenAtomic(GangBuilder &builder, Instruction &atomic) {
  Value *pointer = atomic.getOperand(0);
  if (isShared(pointer))
    return runLaneByLane(builder, atomic, makePrivate);
  if (auto *update = dyn_cast<AtomicRMWInst>(&atomic);
      update && builder.shapeOf(pointer).kind == Shape::Uniform)
    return updateOnce(builder, *update);
  return runLaneByLane(builder, atomic);
}

} // namespace xvcc::cpu

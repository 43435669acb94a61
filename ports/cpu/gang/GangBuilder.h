// Writes a gang's code, and knows what stands there for each value of the thread's code.
#pragma once

#include "ports/cpu/gang/Divergence.h"

#include <llvm/IR/IRBuilder.h>

namespace xvcc::cpu {

/// A value in all lanes: one vector for each scalar in its type.
using Vectors = llvm::SmallVector<llvm::Value *, 1>;

/// One scalar inside a structure, array or vector.
struct Field {
  llvm::Type *type;
  uint64_t offset;
};
llvm::SmallVector<Field, 1> fieldsOf(llvm::Type *type, const llvm::DataLayout &layout);

struct GangValue {
  /// Empty for most uniform and strided values, whose vectors are made where they are needed.
  Vectors vectors = {};
  /// Of a uniform or strided value.
  llvm::Value *firstLane = nullptr;
  /// Whether a guessed stride is right.
  llvm::Value *strideHolds = nullptr;
  /// How many instructions are repeated each time its vectors are made.
  unsigned cost = 0;
};

/// The arguments of a gang's function, after those of an `EntryPoint`.
enum GangArgument { FirstX = 2, Y, Z, FirstRank, Lanes, GangArgumentCount };

class GangBuilder : public llvm::IRBuilder<> {
public:
  GangBuilder(llvm::Function &gang, const Divergence &divergence, bool sharesRoutines);

  Shape shapeOf(const llvm::Value *value) const { return divergence.shapeOf(value); }
  void define(const llvm::Value *value, GangValue inGang) { values[value] = std::move(inGang); }
  unsigned costOf(const llvm::Value *value) const;
  llvm::Value *firstLaneOf(llvm::Value *value) const;
  llvm::Value *strideHolds(const llvm::Value *value);
  Vectors vectorsOf(llvm::Value *value);
  /// Of a scalar.
  llvm::Value *vectorOf(llvm::Value *value) { return vectorsOf(value).front(); }

  llvm::SmallVector<Field, 1> fields(llvm::Type *type) const {
    return fieldsOf(type, gang.getDataLayout());
  }
  llvm::VectorType *vectorType(llvm::Type *scalar) const {
    return llvm::FixedVectorType::get(scalar, width);
  }
  Vectors broadcast(llvm::Value *uniform);
  llvm::Value *spread(llvm::Value *first, int64_t stride);
  /// The scalars of a value, and back.
  Vectors split(llvm::Value *value);
  llvm::Value *assemble(llvm::Type *type, llvm::ArrayRef<llvm::Value *> &scalars);

  /// A set of lanes is an integer with a bit for each.
  llvm::IntegerType *laneSetType() { return getIntNTy(width); }
  llvm::Value *lanesWhere(llvm::Value *conditions);
  llvm::Value *conditionsOf(llvm::Value *lanes);
  llvm::Value *allLanesAreActive();

  /// Inserts a copy of a thread's instruction with other operands.
  llvm::Instruction *copy(const llvm::Instruction &instruction,
                          llvm::function_ref<llvm::Value *(const llvm::Use &)> operandFor);
  llvm::BasicBlock *newBlock() { return llvm::BasicBlock::Create(getContext(), "", function()); }
  llvm::AllocaInst *newVariable(llvm::Type *type);
  /// Memory for one vector, which the next instruction of the thread may use again.
  llvm::AllocaInst *scratch(llvm::Type *vector, unsigned slot);
  /// Branches to one of two bodies, and merges their results.
  Vectors either(llvm::Value *isUsual, llvm::function_ref<Vectors()> usual,
                 llvm::function_ref<Vectors()> rare);
  void when(llvm::Value *condition, llvm::function_ref<void()> body,
            llvm::MDNode *weights = nullptr);

  using Routine = llvm::function_ref<Vectors(llvm::ArrayRef<llvm::Value *>)>;
  /// Writes `body` in place, or with `sharesRoutines` calls the module's one copy of it. So `body`
  /// may use only its arguments, `active`, and what `name` and the arguments' types tell.
  Vectors routine(const llvm::Twine &name, llvm::ArrayRef<llvm::Value *> arguments,
                  llvm::MemoryEffects effects, Routine body);

  llvm::Function &gang;
  const Divergence &divergence;
  const unsigned width;
  /// A long kernel would otherwise be mostly copies of a few sequences, and slow to compile.
  const bool sharesRoutines;
  /// The lanes that run the code being written.
  llvm::Value *active;

private:
  llvm::Function *function() const { return GetInsertBlock()->getParent(); }
  llvm::Function *defineRoutine(llvm::StringRef name, llvm::ArrayRef<llvm::Value *> arguments,
                                Routine body);

  llvm::DenseMap<const llvm::Value *, GangValue> values;
  llvm::DenseMap<std::pair<llvm::Type *, unsigned>, llvm::AllocaInst *> scratchSlots;
};

} // namespace xvcc::cpu

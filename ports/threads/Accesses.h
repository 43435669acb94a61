// The memory that some instructions read and write, where other threads can see it.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instruction.h>

namespace xvcc {

/// That of a load, a store or an atomic update. Null for other instructions.
const llvm::Value *addressOf(const llvm::Instruction &access);

/// Whether two accesses to one array use different members of its elements, whatever their indices.
bool useDifferentMembers(const llvm::Instruction &one, const llvm::Instruction &other);

/// All of shared memory counts as one object, and each global variable as another. A pointer
/// parameter may point to any global memory, unless `__restrict__` says otherwise.
class Accesses {
public:
  void add(const llvm::Instruction &instruction);

  bool writesAny() const { return !written.isEmpty(); }
  /// Whether `readers` may read an object that these write.
  bool mayFeed(const Accesses &readers) const;

private:
  struct Objects {
    void add(const llvm::Value *pointer, const llvm::Instruction &access);
    bool isEmpty() const { return !isAll && known.empty(); }

    /// Each with the scopes that its access is in, and those that it stays out of.
    llvm::SmallSetVector<std::tuple<const llvm::Value *, llvm::MDNode *, llvm::MDNode *>, 4> known;
    bool isAll = false;
  };

  Objects read;
  Objects written;
};

} // namespace xvcc

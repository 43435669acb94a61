// What the CPU port's passes use in place of NVVM's intrinsics: calls of bodiless functions.
// Gang code expands some in place. The rest become calls of the runtime's `Services`.
#pragma once

#include "ports/cpu/ImageFormat.h"

#include <llvm/IR/IRBuilder.h>

#include <optional>

namespace xvcc::cpu {

/// The members of `Services`, with their signatures, and then those that are no service.
enum class Operation {
  Block,
  Barrier,
  Warp,
  CombineWarp,
  Yield,
  ExitThread,
  Trap,
  FailAssertion,
  Print,
  Allocate,
  Release,
  Nanoseconds,
  /// The thread's index along an axis.
  Thread,
  /// A gang lets the block's others run, and waits for none.
  Pause,
  /// A product of tiles, with its format and the words of A, B and C.
  Tiles,
};

/// After x, y and z: the thread's rank in its block, and in its warp.
inline constexpr unsigned rankAxis = 3;
inline constexpr unsigned laneAxis = 4;

llvm::Function *declare(llvm::Module &module, Operation operation);
llvm::CallInst *create(llvm::IRBuilderBase &builder, Operation operation,
                       llvm::ArrayRef<llvm::Value *> arguments = {});
std::optional<Operation> operationOf(const llvm::Value *value);
/// Where the operation's function is in `Services`.
size_t serviceOffset(Operation operation);

/// The first argument of a `Thread` or `Warp` call.
unsigned selectorOf(const llvm::Value *call);
bool isActiveMask(const llvm::Value *value);
/// Whether it involves other threads: a barrier, a warp operation or an exit.
bool isCollective(const llvm::Value *value);
/// Whether it is a barrier or a pause, at which another gang runs.
bool endsTurn(const llvm::Value *value);

/// A member of the `Block` that stays the same while the block runs.
llvm::LoadInst *loadBlockField(llvm::IRBuilderBase &builder, size_t offset, llvm::Type *type);
llvm::Value *threadFieldAddress(llvm::IRBuilderBase &builder, unsigned axis);
/// Whether `pointer` is known to point into the block's shared memory.
bool isShared(const llvm::Value *pointer);

} // namespace xvcc::cpu

// The contract between a CPU image and the runtime. An image is a shared object that imports
// nothing and exports one symbol, its table of contents. Change `imageVersion` with any layout.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace xvcc::cpu {

inline constexpr uint64_t imageVersion = 1;
inline constexpr const char *imageSymbol = "xvcc_image";
inline constexpr uint32_t warpSize = 32;

/// One worker's current block. Its shared memory follows it, at the offsets below.
struct Block {
  std::array<uint32_t, 3> gridSize;
  std::array<uint32_t, 3> size;
  std::array<uint32_t, 3> index;
  /// The running thread: x, y, z and its rank in the block.
  std::array<uint32_t, 4> thread;
  uint32_t dynamicSharedBytes;
  uint32_t worker;
  uint32_t workerCount;
  /// The stacks that hold its threads' local variables.
  std::byte *localBegin;
  std::byte *localEnd;
};

// Code may read a whole vector around any shared address, so there is padding at both ends.
inline constexpr size_t sharedPadding = 1024;
inline constexpr size_t maxSharedBytes = 227 * 1024;
inline constexpr size_t dynamicSharedOffset = sharedPadding;
inline constexpr size_t staticSharedOffset = dynamicSharedOffset + maxSharedBytes;
inline constexpr size_t sharedEnd = 1024 * 1024;

enum class WarpOperation : uint32_t {
  /// The value of the lane that the operand names.
  Shuffle,
  Ballot,
  /// The lanes whose value is this lane's.
  Match,
  /// The lanes that are at this call. The operand is its place in the order of its function.
  ActiveMask,
  Add,
  SignedMinimum,
  SignedMaximum,
  UnsignedMinimum,
  UnsignedMaximum,
  And,
  Or,
  Xor,
  /// See ports/common/TileFormat.h. For `warp`, the value is the address of a lane's `tileWords`,
  /// and
  /// the operand is the format. For `combineWarp`, `active` is the format, and the results are
  /// `TileRegisters`.
  MultiplyTiles,
};

/// C has two elements, of one word each, or of two.
struct TileRegisters {
  std::array<uint32_t, warpSize> a[2], b[2], c[4];
};
inline constexpr unsigned firstTileSum = 4;
inline constexpr unsigned tileWords = 8;

/// A barrier returns how many threads voted true, and above this shift how many arrived.
inline constexpr unsigned arrivalShift = 16;

/// What device code calls. The loader copies it into the image.
struct Services {
  Block *(*block)();
  /// A `count` of 0 means every thread that has not exited.
  uint32_t (*barrier)(uint32_t id, uint32_t count, uint32_t waits, uint32_t vote);
  uint32_t (*warp)(WarpOperation operation, uint32_t mask, uint64_t value, uint32_t operand);
  /// A match or a reduction for all the `active` lanes of a warp at once.
  void (*combineWarp)(WarpOperation operation, uint32_t active, const uint32_t *masks,
                      const uint64_t *values, uint32_t *results);
  /// Lets the block's other threads run.
  void (*yield)();
  void (*exitThread)();
  void (*trap)();
  void (*failAssertion)(const char *condition, const char *file, uint32_t line,
                        const char *function, size_t characterSize);
  int (*print)(const char *format, const std::byte *arguments);
  void *(*allocate)(size_t size);
  void (*release)(void *memory);
  uint64_t (*nanoseconds)();
};

enum KernelFlag : uint64_t {
  /// Its threads wait for each other, so without gangs each needs a stack of its own.
  NeedsFibers = 1,
  /// Its gangs are warps, so they serve only blocks in which no warp spans two rows.
  GangsAreWarps = 2,
  /// A block may wait for an earlier one, so blocks must start in order.
  Spins = 4,
  /// It runs with the processor flushing denormals.
  FlushesDenormals = 8,
};

struct ParameterInfo {
  uint64_t offset;
  uint64_t size;
};

inline constexpr size_t parameterAlignment = 128;

using EntryPoint = void (*)(Block *block, const std::byte *parameters);

struct KernelInfo {
  const char *name;
  /// Runs the whole block as vector code. Either entry point may be null.
  EntryPoint runGangs;
  /// Runs `Block::thread`.
  EntryPoint runThread;
  const ParameterInfo *parameters;
  uint64_t parameterCount;
  uint64_t staticSharedBytes;
  /// A thread's local variables.
  uint64_t localBytes;
  /// The stack that `runGangs` may take for each thread of the block.
  uint64_t gangFrameBytes;
  uint64_t maxThreads;
  uint64_t flags;
};

struct VariableInfo {
  const char *name;
  std::byte *address;
  uint64_t size;
};

struct ImageInfo {
  uint64_t version;
  Services *services;
  const KernelInfo *kernels;
  uint64_t kernelCount;
  const VariableInfo *variables;
  uint64_t variableCount;
};

} // namespace xvcc::cpu

// What device code and the runtime share for printf, assert and malloc. Code objects that users
// keep depend on these layouts and names, so a change needs a new version in the names.
#pragma once

#include <stdint.h>

#define XVCC_AMD_LOG_SYMBOL "__xvcc_amd_log_v1"
#define XVCC_AMD_HEAP_SYMBOL "__xvcc_amd_heap_v1"
#define XVCC_AMD_LOG_COUNTER_SYMBOL "__xvcc_amd_log_counter_v1"
#define XVCC_AMD_STOP_SYMBOL "__xvcc_amd_stop_v1"
#define XVCC_AMD_STOP_LIST_SYMBOL "__xvcc_amd_stop_list_v1"
#define XVCC_AMD_MULTIPROCESSORS_SYMBOL "__xvcc_amd_multiprocessors_v1"
#define XVCC_AMD_TRANSFER_SYMBOL "__xvcc_amd_transfer_v1"

/// After the name of a kernel that does not look at the stop word, it names a copy that does.
#define XVCC_AMD_STOPPABLE_SUFFIX ".stoppable"

/// The stack that a recursive call may need before the next one checks again.
#define XVCC_AMD_STACK_MARGIN_SYMBOL "__xvcc_amd_stack_margin"

/// After the name of a __managed__ variable, it names the pointer to the runtime's copy.
/// HIP has a meaning of its own for ".managed".
#define XVCC_AMD_MANAGED_SUFFIX ".pointer"

namespace xvcc::amd {

/// HIP gives no more to a kernel that recurses or calls through a pointer, and does not say so.
inline constexpr uint32_t largestStack = 16 << 10;

enum class Fault : uint32_t { None, Assertion, Trap, StackOverflow };

/// A printf call whose format, arguments and strings have been copied into the log.
struct Message {
  /// Of the message with its copies. It is written last.
  uint32_t size;
  uint32_t isError;
  const char *format;
  const void *arguments;
};

/// In pinned host memory, followed by its messages. The variable XVCC_AMD_LOG_SYMBOL points to it.
struct Log {
  uint64_t capacity;
  /// It passes `capacity` when messages are lost. XVCC_AMD_LOG_COUNTER_SYMBOL points to it, or to a
  /// word in device memory if the card has no atomics on the host's.
  uint64_t used;
  Fault fault;
};

/// Each module has a word XVCC_AMD_STOP_SYMBOL, and its kernels do nothing once that is set. A
/// failing kernel sets them all. The variable XVCC_AMD_STOP_LIST_SYMBOL points to this list of
/// them.
struct StopList {
  static constexpr uint32_t capacity = 1 << 14;

  uint32_t count;
  /// Null for a module that has no kernel, or is of version 0.1.
  uint32_t *words[capacity];
};

/// The argument of the kernel XVCC_AMD_TRANSFER_SYMBOL, which each module that can fail has. It
/// copies or fills `height` rows of `width` bytes, with a grid of any size along x and y.
struct Transfer {
  static constexpr uint32_t threadsPerBlock = 256;
  static constexpr uint32_t bytesPerThread = 16;

  void *to;
  uint64_t toPitch;
  /// Null for a fill.
  const void *from;
  uint64_t fromPitch;
  uint64_t width;
  uint64_t height;
  uint8_t byte;
};

/// In device memory, followed by its blocks. The variable XVCC_AMD_HEAP_SYMBOL points to it.
struct alignas(16) Heap {
  uint64_t capacity;
  uint64_t used;
  /// For each power of two, the first free block, under a count of the list's changes.
  uint64_t freeLists[40];
};

} // namespace xvcc::amd

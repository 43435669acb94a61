// What device code and the runtime share for printf, assert and malloc. Code objects that users
// keep depend on these layouts and names, so a change needs a new version in the names.
#pragma once

#include <stdint.h>

#define XVCC_AMD_LOG_SYMBOL "__xvcc_amd_log_v1"
#define XVCC_AMD_HEAP_SYMBOL "__xvcc_amd_heap_v1"

/// After the name of a __managed__ variable, it names the pointer to the runtime's copy.
/// HIP has a meaning of its own for ".managed".
#define XVCC_AMD_MANAGED_SUFFIX ".pointer"

namespace xvcc::amd {

enum class Fault : uint32_t { None, Assertion, Trap };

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
  /// It passes `capacity` when messages are lost.
  uint64_t used;
  Fault fault;
};

/// In device memory, followed by its blocks. The variable XVCC_AMD_HEAP_SYMBOL points to it.
struct alignas(16) Heap {
  uint64_t capacity;
  uint64_t used;
  /// For each power of two, the first free block, under a count of the list's changes.
  uint64_t freeLists[40];
};

} // namespace xvcc::amd

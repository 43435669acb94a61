// The device's side of xvcc-diff, which forces this header in. The compiler calls its functions.
#pragma once
#pragma clang system_header

// The host compiler's files get the same -include.
#ifdef __CUDACC__

namespace __xvcc_trace2 {

typedef unsigned long long Word;

constexpr unsigned bucketCount = 1024;
/// Later launches have one hash each, which keeps a trace small.
constexpr Word fullyHashedLaunches = 4096;
constexpr unsigned recordCapacity = 1 << 19;
constexpr unsigned atomicLines = 8;

struct Record {
  unsigned file, site;
  Word key, result, leaves[5];
};

/// What one launch leaves. Its threads are numbered block by block.
struct Summary {
  /// A file's number above a site's: the kernel, a regrouped reduction, and an atomic operation
  /// on a float denormal.
  Word marks[3];
  /// For the atomic operations of some lines: a mark, and a hash of what they left in memory.
  Word atomics[atomicLines][2];
  unsigned hashes[bucketCount];
};

struct Focus {
  /// Bucket i has the outputs of the `width` threads from first + i·width on.
  Word first, width;
  /// The operations of this many threads from `first` on are recorded.
  Word recorded;
};

struct State {
  Focus focus;
  unsigned file, recordsPerThread;
  Summary *summary;
  unsigned *counts;
  Record *records;
};

struct SiteTable {
  const char *json;
  Word size;
};

static __device__ State state;
/// The compiler fills it in.
static __device__ SiteTable siteTable;

/// The host can copy only from memory that the runtime knows.
static __global__ void copySites(char *__copy) {
  for (Word __i = threadIdx.x; __i < siteTable.size; __i += blockDim.x)
    __copy[__i] = siteTable.json[__i];
}

#define XVCC_TRACE_FUNCTION(Result, name, ...)                                                     \
  static __device__ Result name(__VA_ARGS__) __asm__("__xvcc_trace_" #name);                       \
  __attribute__((used, nodebug)) static __device__ Result name(__VA_ARGS__)

/// One that is too long to repeat at each site.
#define XVCC_TRACE_CALLED __attribute__((noinline)) XVCC_TRACE_FUNCTION

/// Counted from the focus, so that an earlier thread has a huge number.
XVCC_TRACE_FUNCTION(Word, thread) {
  Word __block = ((Word)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  return ((__block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x +
         threadIdx.x - state.focus.first;
}

XVCC_TRACE_FUNCTION(Word, mix, Word __bits) {
  __bits = (__bits ^ __bits >> 31) * 0x9e3779b97f4a7c15;
  return (__bits ^ __bits >> 29) * 0xd6e8feb86659fd93;
}

XVCC_TRACE_FUNCTION(void, mark, unsigned __site, unsigned __slot) {
  if (state.summary && state.summary->marks[__slot] == 0)
    state.summary->marks[__slot] = (Word)state.file << 32 | __site;
}

/// What one operation finds, the one before it left. So in the sum all hashes cancel but those of
/// the first and last values, whatever the order.
XVCC_TRACE_CALLED(void, atomic, unsigned __site, unsigned __line, Word __before, Word __after,
                  Word __term, unsigned __isFloat) {
  if (!state.summary)
    return;
  if (__isFloat) {
    // Only the device knows whether it flushed.
    Word *__values[] = {&__before, &__after, &__term};
    for (Word *__value : __values) {
      if ((*__value & 0x7fffffff) - 1 < 0x7fffff)
        mark(__site, 2);
      if ((*__value & 0x7f800000) == 0)
        *__value = 0;
    }
  }
  Word *__slot = state.summary->atomics[__line % atomicLines];
  __slot[0] = (Word)state.file << 32 | __site;
  atomicAdd(&__slot[1], mix(__after) - mix(__before));
}

XVCC_TRACE_CALLED(void, record, unsigned __site, Word __key, Word __result, Word __a, Word __b,
                  Word __c, Word __d, Word __e) {
  Word __which = thread();
  unsigned __index = state.counts[__which];
  if (__index < state.recordsPerThread)
    state.records[__which * state.recordsPerThread + __index] = {
        state.file, __site, __key, __result, {__a, __b, __c, __d, __e}};
  if (__index <= state.recordsPerThread)
    state.counts[__which] = __index + 1;
}

XVCC_TRACE_FUNCTION(void, operation, unsigned __site, Word __key, Word __result, Word __a, Word __b,
                    Word __c, Word __d, Word __e) {
  if (thread() < state.focus.recorded)
    record(__site, __key, __result, __a, __b, __c, __d, __e);
}

/// The hash leaves out the thread, so a launch's sum is the same however its work is shared out.
XVCC_TRACE_CALLED(void, output, unsigned __site, Word __bits) {
  Word __which = thread();
  if (__which < state.focus.width * bucketCount)
    atomicAdd(&state.summary->hashes[__which / state.focus.width],
              (unsigned)(mix(mix(__bits)) >> 32));
  operation(__site, 0, __bits, 0, 0, 0, 0, 0);
}

#undef XVCC_TRACE_CALLED
#undef XVCC_TRACE_FUNCTION

} // namespace __xvcc_trace2

#include <xvcc/cuda/trace_writer.h>

#endif

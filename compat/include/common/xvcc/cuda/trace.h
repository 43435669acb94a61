// The run-time part of xvcc-diff, which forces this header in and links with
// --wrap=cudaLaunchKernel and --wrap=cudaMemcpy. docs/diff.md describes the file that it writes.
#pragma once
#pragma clang system_header

// The host compiler's files get the same -include.
#ifdef __CUDACC__

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

namespace __xvcc_trace1 {

typedef unsigned long long Word;

constexpr unsigned bucketCount = 1024;
/// Later launches have one hash each, which keeps a trace small.
constexpr Word fullyHashedLaunches = 4096;
constexpr unsigned recordCapacity = 1 << 19;

struct Record {
  unsigned file, site;
  Word key, result, leaves[5];
};

/// What one launch leaves. Its threads are numbered block by block.
struct Summary {
  /// A file's number above a site's: the kernel, and an operation whose order is open.
  Word marks[2];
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

XVCC_TRACE_FUNCTION(void, output, Word __bits) {
  Word __which = thread();
  if (__which < state.focus.width * bucketCount)
    atomicAdd(&state.summary->hashes[__which / state.focus.width],
              (unsigned)(mix(mix(__bits) + __which) >> 32));
}

__attribute__((noinline)) XVCC_TRACE_FUNCTION(void, record, Word __which, Record __record) {
  unsigned __index = state.counts[__which];
  if (__index < state.recordsPerThread)
    state.records[__which * state.recordsPerThread + __index] = __record;
  if (__index <= state.recordsPerThread)
    state.counts[__which] = __index + 1;
}

XVCC_TRACE_FUNCTION(void, operation, unsigned __site, Word __key, Word __result, Word __a, Word __b,
                    Word __c, Word __d, Word __e) {
  if (thread() < state.focus.recorded)
    record(thread(), {state.file, __site, __key, __result, {__a, __b, __c, __d, __e}});
}

#undef XVCC_TRACE_FUNCTION

// The host's side.

extern "C" cudaError_t __real_cudaLaunchKernel(const void *, dim3, dim3, void **, size_t,
                                               cudaStream_t);
extern "C" cudaError_t __real_cudaMemcpy(void *, const void *, size_t, cudaMemcpyKind);

inline void must(cudaError_t __status) {
  if (__status == cudaSuccess)
    return;
  fprintf(stderr, "xvcc: error: tracing failed: %s\n", cudaGetErrorString(__status));
  _Exit(2);
}

struct Adler32 {
  unsigned low = 1, high = 0;

  void add(const void *__bytes, size_t __size) {
    for (size_t __i = 0; __i < __size; ++__i) {
      low = (low + ((const unsigned char *)__bytes)[__i]) % 65521;
      high = (high + low) % 65521;
    }
  }
  Word value() const { return high << 16 | low; }
};

/// One source file of the program.
struct File {
  File *next;
  const void *state, *siteTable, *copySites;
};

class Writer {
public:
  File *files = nullptr;
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

  ~Writer() {
    write("END", &launches, sizeof launches);
    Word __sum = checksum.value();
    fwrite(&__sum, sizeof __sum, 1, stream);
    fclose(stream);
  }

  /// Launches run one at a time, so that each has the device's state to itself.
  template <class Launch> cudaError_t trace(dim3 __grid, dim3 __block, Launch __launch) {
    if (cudaDeviceSynchronize() != cudaSuccess)
      return __launch();
    if (launches == 0)
      writeSites();
    State __state =
        allocate((Word)__grid.x * __grid.y * __grid.z * __block.x * __block.y * __block.z);
    unsigned __number = 0;
    for (File *__file = files; __file; __file = __file->next) {
      __state.file = ++__number;
      must(cudaMemcpyToSymbol(__file->state, &__state, sizeof __state));
    }
    must(cudaDeviceSynchronize());
    cudaError_t __status = __launch();
    if (__status == cudaSuccess) {
      must(cudaDeviceSynchronize());
      writeLaunch(__grid, __block, __state);
    }
    must(cudaFree(__state.summary));
    ++launches;
    return __status;
  }

  /// The result of a kernel's atomics may show nowhere else.
  void writeCopy(const void *__bytes, size_t __size) {
    Adler32 __sum;
    __sum.add(__bytes, __size);
    Word __copy[] = {launches, __sum.value()};
    write("CPY", __copy, sizeof __copy);
  }

private:
  void write(const char (&__tag)[4], const void *__bytes, size_t __size) {
    if (!stream) {
      const char *__path = getenv("XVCC_TRACE") ? getenv("XVCC_TRACE") : "xvcc.trace";
      if (!(stream = fopen(__path, "wb"))) {
        perror(__path);
        _Exit(2);
      }
      append("xvcc trace 1\n", 13);
    }
    append(__tag, sizeof __tag);
    append(&__size, sizeof __size);
    append(__bytes, __size);
  }

  void append(const void *__bytes, size_t __size) {
    checksum.add(__bytes, __size);
    fwrite(__bytes, 1, __size, stream);
  }

  void writeFromDevice(const char (&__tag)[4], const void *__address, size_t __size) {
    void *__copy = malloc(__size + 1);
    must(__real_cudaMemcpy(__copy, __address, __size, cudaMemcpyDefault));
    write(__tag, __copy, __size);
    free(__copy);
  }

  void writeSites() {
    for (File *__file = files; __file; __file = __file->next) {
      SiteTable __table;
      must(cudaMemcpyFromSymbol(&__table, __file->siteTable, sizeof __table));
      void *__copy = nullptr;
      void *__arguments[] = {&__copy};
      must(cudaMalloc(&__copy, __table.size));
      must(__real_cudaLaunchKernel(__file->copySites, 1, 64, __arguments, 0, nullptr));
      writeFromDevice("SIT", __copy, __table.size);
      must(cudaFree(__copy));
    }
  }

  State allocate(Word __threads) {
    State __state = {};
    Word __shares = 0;
    // XVCC_TRACE_FOCUS is a list of LAUNCH:FIRST:WIDTH:RECORDED, each followed by a comma.
    const char *__list = getenv("XVCC_TRACE_FOCUS");
    Focus __focus;
    Word __launch;
    for (int __used = 0; __list &&
                         sscanf(__list, "%llu:%llu:%llu:%llu,%n", &__launch, &__focus.first,
                                &__focus.width, &__focus.recorded, &__used) == 4 &&
                         __used != 0;
         __list += __used, __used = 0, ++__shares)
      if (__launch == launches && __focus.recorded <= recordCapacity)
        __state.focus = __focus;
    if (__shares == 0)
      __state.focus.width =
          launches < fullyHashedLaunches ? (__threads - 1) / bucketCount + 1 : __threads;

    Word __recorded = __state.focus.recorded;
    __state.recordsPerThread = __recorded ? recordCapacity / __shares / __recorded : 0;
    size_t __countBytes = (__recorded + 1) / 2 * sizeof(Word);
    size_t __bytes =
        sizeof(Summary) + __countBytes + __recorded * __state.recordsPerThread * sizeof(Record);
    must(cudaMalloc((void **)&__state.summary, __bytes));
    must(cudaMemset(__state.summary, 0, __bytes));
    __state.counts = (unsigned *)(__state.summary + 1);
    __state.records = (Record *)((char *)__state.counts + __countBytes);
    return __state;
  }

  void writeLaunch(dim3 __grid, dim3 __block, const State &__state) {
    Focus __focus = __state.focus;
    if (__focus.width == 0)
      return;
    Word __launch[] = {launches,  __grid.x,  __grid.y,      __grid.z,      __block.x,
                       __block.y, __block.z, __focus.first, __focus.width, __focus.recorded};
    write("RUN", __launch, sizeof __launch);
    bool __isLate = launches >= fullyHashedLaunches && !getenv("XVCC_TRACE_FOCUS");
    writeFromDevice("SUM", __state.summary,
                    __isLate ? sizeof(Word[2]) + sizeof(unsigned) : sizeof(Summary));
    if (__focus.recorded == 0)
      return;
    writeFromDevice("CNT", __state.counts, __focus.recorded * sizeof(unsigned));
    writeFromDevice("REC", __state.records,
                    __focus.recorded * __state.recordsPerThread * sizeof(Record));
  }

  FILE *stream = nullptr;
  Adler32 checksum;
  Word launches = 0;
};

inline Writer &writer() {
  static Writer __writer;
  return __writer;
}

__attribute__((constructor)) static void addThisFile() {
  static File __file = {writer().files, &state, &siteTable, (const void *)copySites};
  writer().files = &__file;
}

extern "C" __attribute__((used)) inline cudaError_t
__wrap_cudaLaunchKernel(const void *__kernel, dim3 __grid, dim3 __block, void **__arguments,
                        size_t __sharedBytes, cudaStream_t __stream) {
  pthread_mutex_lock(&writer().mutex);
  cudaError_t __status = writer().trace(__grid, __block, [&] {
    return __real_cudaLaunchKernel(__kernel, __grid, __block, __arguments, __sharedBytes, __stream);
  });
  pthread_mutex_unlock(&writer().mutex);
  return __status;
}

extern "C" __attribute__((used)) inline cudaError_t
__wrap_cudaMemcpy(void *__to, const void *__from, size_t __size, cudaMemcpyKind __kind) {
  cudaError_t __status = __real_cudaMemcpy(__to, __from, __size, __kind);
  if (__status == cudaSuccess && __kind == cudaMemcpyDeviceToHost) {
    pthread_mutex_lock(&writer().mutex);
    writer().writeCopy(__to, __size);
    pthread_mutex_unlock(&writer().mutex);
  }
  return __status;
}

} // namespace __xvcc_trace1

#endif

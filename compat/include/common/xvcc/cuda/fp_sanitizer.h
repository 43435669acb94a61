// The run-time part of -fsanitize=fp-assumptions. It is a forced header, because the last link may
// be plain g++ against NVIDIA's runtime: each object has to carry its own log and its own reader.
#pragma once
#pragma clang system_header

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The number is the version of the host state, which all the objects of a program share.
namespace __xvcc_sanitizer1 {

struct Report {
  /// For printf, with one conversion for each value. The compiler keeps it shorter than this.
  char format[600];
  double values[5];
};

constexpr unsigned capacity = 1024;
static __device__ unsigned reportCount;
static __device__ Report reports[capacity];

/// The compiler calls this where an assumption is broken. `seen` belongs to that place.
static __device__ void addReport(unsigned *, const char *, double, double, double, double,
                                 double) __asm__("__xvcc_report_assumption");
__attribute__((used, noinline, nodebug)) static __device__ void
addReport(unsigned *__seen, const char *__format, double __a, double __b, double __c, double __d,
          double __e) {
  if (*(volatile unsigned *)__seen != 0 || atomicExch(__seen, 1) != 0)
    return;
  unsigned __index = atomicAdd(&reportCount, 1);
  if (__index >= capacity)
    return;
  Report &__report = reports[__index];
  for (char *__text = __report.format; (*__text++ = *__format++) != 0;) {
  }
  __report.values[0] = __a, __report.values[1] = __b, __report.values[2] = __c;
  __report.values[3] = __d, __report.values[4] = __e;
}

struct Printed {
  Printed *next;
  Report report;
};

struct Reader {
  Reader *next;
  cudaError_t (*read)();
};

struct Program {
  Reader *readers;
  Printed *printed;
  bool wasReadAtExit, failed;
};

inline Program &program() {
  static Program __program;
  return __program;
}

/// Several objects and devices can report the same place.
inline void printOnce(const Report &__report) {
  for (Printed *__old = program().printed; __old; __old = __old->next)
    if (strcmp(__old->report.format, __report.format) == 0)
      return;
  program().printed = new Printed{program().printed, __report};
  program().failed = true;
  const double *__v = __report.values;
  fprintf(stderr, __report.format, __v[0], __v[1], __v[2], __v[3], __v[4]);
}

static cudaError_t readThisFile() {
  unsigned __count = 0;
  cudaError_t __status = cudaMemcpyFromSymbol(&__count, reportCount, sizeof __count);
  for (unsigned __i = 0; __status == cudaSuccess && __i < __count && __i < capacity; ++__i) {
    Report __report;
    __status = cudaMemcpyFromSymbol(&__report, reports, sizeof __report, __i * sizeof __report);
    if (__status == cudaSuccess)
      printOnce(__report);
  }
  if (__count > capacity)
    fprintf(stderr, "xvcc: %u more places broke an assumption\n", __count - capacity);
  return __status;
}

inline void giveUp(const char *__reason) {
  fprintf(stderr, "xvcc: error: -fsanitize=fp-assumptions can't read its reports: %s\n", __reason);
  program().failed = true;
}

inline void readCurrentDevice() {
  cudaError_t __status = cudaDeviceSynchronize();
  for (Reader *__file = program().readers; __file && __status == cudaSuccess; __file = __file->next)
    __status = __file->read();
  if (__status != cudaSuccess)
    giveUp(cudaGetErrorString(__status));
}

/// `exit` destroys its thread's objects first, while the CUDA runtime still works.
inline void readAtExit() {
  struct AtExit {
    ~AtExit() {
      program().wasReadAtExit = true;
      int __devices = 0;
      if (cudaGetDeviceCount(&__devices) != cudaSuccess)
        return;
      for (int __device = 0; __device < __devices; ++__device)
        if (cudaSetDevice(__device) == cudaSuccess)
          readCurrentDevice();
    }
  };
  static thread_local AtExit __atExit;
}

__attribute__((constructor)) static void start() {
  static Reader __reader{program().readers, readThisFile};
  program().readers = &__reader;
  readAtExit();
}

/// This runs after the program's own destructors.
__attribute__((destructor)) static void finish() {
  if (!program().wasReadAtExit)
    giveUp("exit was not called on the main thread");
  if (!program().failed)
    return;
  fflush(nullptr);
  _Exit(1);
}

} // namespace __xvcc_sanitizer1

// A reset would erase the reports.
inline cudaError_t __xvcc_read_then_reset() {
  __xvcc_sanitizer1::readCurrentDevice();
  return cudaDeviceReset();
}
#define cudaDeviceReset __xvcc_read_then_reset

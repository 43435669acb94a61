// The part of the CPU back end that runs kernels. It is a shared object of its own.
#pragma once

#include "ports/Backend.h"
#include "ports/cpu/sanitizer/Format.h"

namespace xvcc::cpu {

struct Grid {
  const KernelInfo *kernel;
  runtime::Dimensions size;
  runtime::Dimensions blockSize;
  uint32_t dynamicSharedBytes;
  const std::byte *parameters;

  uint64_t blockCount() const { return uint64_t{size[0]} * size[1] * size[2]; }
  uint32_t threadsPerBlock() const { return blockSize[0] * blockSize[1] * blockSize[2]; }
};

/// It is the executor's, so that -fsanitize=address can tell which addresses a kernel may use.
class Memory {
public:
  virtual ~Memory() = default;
  /// From now on allocations have gaps around them, and freed ones are held back.
  virtual void guard() = 0;
  virtual bool guards() const = 0;
  /// Aligned to 256 bytes, or null. `kind` is for reports, such as "device memory".
  virtual void *allocate(size_t size, const char *kind) = 0;
  /// No kernel may use it any more, though it is released only later.
  virtual void markFreed(void *memory) = 0;
  virtual void release(void *memory) = 0;
  virtual void addHostMemory(std::span<std::byte> memory) = 0;
  virtual void removeHostMemory(void *memory) = 0;
  /// `table` is null unless the image is sanitized.
  virtual void addImage(const ImageInfo &image, sanitizer::Table *table) = 0;
  virtual void removeImage(const ImageInfo &image, sanitizer::Table *table) = 0;
};

class Executor {
public:
  virtual ~Executor() = default;
  virtual int workerCount() const = 0;
  virtual const Services &services() const = 0;
  virtual Memory &memory() = 0;
  /// Returns when every block has ended, or a thread has failed.
  virtual runtime::Status run(const Grid &grid) = 0;
  /// Writes what device code has printed to stdout.
  virtual void flushOutput() = 0;
  virtual void setLimit(runtime::Limit limit, size_t value) = 0;
  /// Forgets a failure, empties the device heap and restores the limits.
  virtual void reset() = 0;
};

} // namespace xvcc::cpu

/// The library's one export.
extern "C" [[gnu::visibility("default")]] xvcc::cpu::Executor *xvccCpuExecutor();

// A kernel of a loaded module, with the attributes that the program has given it.
#pragma once

#include "compat/runtime/core/Errors.h"

#include <atomic>

namespace xvcc::runtime {

class Module;

inline constexpr int maxThreadsPerBlock = 1024;
inline constexpr Dimensions maxBlockSize = {1024, 1024, 64};
inline constexpr Dimensions maxGridSize = {0x7fffffff, 65535, 65535};
/// What a block may have, static and dynamic together, unless its kernel asks for more.
inline constexpr size_t defaultSharedBytes = 48 * 1024;

class Function {
public:
  Function(Module &module, std::unique_ptr<Kernel> kernel, std::string refusal);

  const KernelDescription &description() const { return kernel->description; }

  /// Checks the launch, and copies its arguments.
  Launch prepareLaunch(Dimensions grid, Dimensions block, size_t dynamicSharedBytes,
                       void *const *arguments) const;
  /// On one multiprocessor; 0 if such a block can't be launched.
  int residentBlocks(int threads, size_t dynamicSharedBytes) const;

  size_t maxDynamicSharedBytes() const { return sharedLimit; }
  void setMaxDynamicSharedBytes(size_t bytes);

  Module &module;
  std::atomic<int> preferredCarveout = -1;

private:
  bool fits(int threads, size_t dynamicSharedBytes) const;

  std::unique_ptr<Kernel> kernel;
  /// Why it can't be launched here, if that is so.
  std::string refusal;
  std::atomic<size_t> sharedLimit;
};

} // namespace xvcc::runtime

// The bundles that one device has loaded. Each is loaded when it is first used.
#pragma once

#include "compat/runtime/Registry.h"

#include <atomic>
#include <unordered_map>

namespace xvcc::runtime {

class Context;

/// What a block may have, static and dynamic together, unless its kernel asks for more.
inline constexpr size_t defaultSharedBytes = 48 * 1024;

struct LoadedKernel {
  std::unique_ptr<Kernel> kernel;
  KernelDescription description;
  std::atomic<size_t> maxDynamicSharedBytes;
  std::atomic<int> preferredCarveout = -1;
};

class LoadedCode {
public:
  explicit LoadedCode(Context &context) : context(context) {}

  void load(const Bundle &bundle);
  void unload(const Bundle &bundle);
  /// Unloads everything and resets the device.
  void resetDevice();
  LoadedKernel &kernel(const void *stub);
  /// The kernel's `__CUDA_ARCH__` / 10, or 0 if its object is too old to say.
  int ptxVersion(const void *stub);
  std::span<std::byte> variable(const void *shadow);

private:
  struct LoadedBundle {
    std::unique_ptr<Module> module;
    std::unordered_map<std::string, std::span<std::byte>> variables;
    std::unordered_map<const void *, LoadedKernel> kernels;
  };

  LoadedBundle &loaded(const Bundle &bundle);
  const Image &chooseImage(const Bundle &bundle) const;

  Context &context;
  std::mutex mutex;
  std::unordered_map<const Bundle *, LoadedBundle> bundles;
};

} // namespace xvcc::runtime

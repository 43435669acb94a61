#include "compat/runtime/cudart/Libraries.h"

#include "compat/runtime/core/BundleFile.h"
#include "compat/runtime/core/Platform.h"
#include "compat/runtime/cudart/Symbols.h"

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdio>

namespace xvcc::runtime {
namespace {

struct Library {
  explicit Library(std::string copy)
      : bytes(std::move(copy)), bundle(Bundles::instance().add(bytes.data())) {}
  Library(const Library &) = delete;
  Library &operator=(const Library &) = delete;
  ~Library() {
    unloadEverywhere(bundle);
    forgetSymbolsOf(bundle);
    Bundles::instance().remove(bundle);
  }

  const std::string bytes;
  Bundle &bundle;
  /// Each handle serves as that kernel's stub.
  std::vector<std::pair<std::string, cudaKernel_t>> kernels;
};

using Libraries = Handles<cudaLibrary_t, Library>;

std::shared_ptr<Library> findLibrary(cudaLibrary_t handle) {
  return Libraries::instance().at(handle, cudaErrorInvalidResourceHandle);
}

/// No handle is used twice, and none is the address of a stub.
cudaKernel_t newHandle() {
  static std::atomic<uintptr_t> last = uintptr_t{1} << 62;
  return std::bit_cast<cudaKernel_t>(last += alignof(std::max_align_t));
}

} // namespace

void JitOptions::reportOn(const std::function<void()> &work) const {
  auto valueOf = [&](cudaJitOption key) -> void ** {
    auto found = std::ranges::find(listOf(keys, count), key) - listOf(keys, count).begin();
    return found < count ? &listOf(values, count)[found] : nullptr;
  };
  auto log = [&](cudaJitOption bufferKey, cudaJitOption sizeKey, const std::string &text) {
    if (void **buffer = valueOf(bufferKey), **size = valueOf(sizeKey);
        buffer && size && *buffer && *size)
      std::snprintf(static_cast<char *>(*buffer),
                    static_cast<unsigned>(std::bit_cast<size_t>(*size)), "%s", text.c_str());
  };
  log(cudaJitInfoLogBuffer, cudaJitInfoLogBufferSizeBytes, "");
  log(cudaJitErrorLogBuffer, cudaJitErrorLogBufferSizeBytes, "");
  auto start = std::chrono::steady_clock::now();
  try {
    work();
  } catch (const Failure &failure) {
    log(cudaJitErrorLogBuffer, cudaJitErrorLogBufferSizeBytes, failure.advice);
    throw;
  }
  std::chrono::duration<float, std::milli> time = std::chrono::steady_clock::now() - start;
  if (void **slot = valueOf(cudaJitWallTime))
    *slot = std::bit_cast<void *>(uintptr_t{std::bit_cast<uint32_t>(time)});
}

cudaLibrary_t loadLibrary(std::string bundle) {
  auto library = std::make_shared<Library>(std::move(bundle));
  for (const std::string &name : use(selectedContext()).modules.of(library->bundle).kernelNames())
    registerKernel(library->bundle, library->kernels.emplace_back(name, newHandle()).second,
                   name.c_str());
  return library->bundle.library = Libraries::instance().add(library);
}

cudaLibrary_t libraryOf(const void *kernel) {
  cudaLibrary_t library = bundleOfKernel(kernel).library;
  if (!library)
    fail(cudaErrorNotSupported, "the kernels that are linked into a program belong to no module");
  return library;
}

} // namespace xvcc::runtime

using namespace xvcc::runtime;

cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *code, cudaJitOption *jitOptions,
                                void **jitValues, unsigned jitCount, cudaLibraryOption *, void **,
                                unsigned) {
  return guard([&] {
    cudaLibrary_t &result = out(library);
    JitOptions{jitCount, jitOptions, jitValues}.reportOn(
        [&] { result = loadLibrary(bundleAt(code)); });
  });
}

cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *path,
                                    cudaJitOption *jitOptions, void **jitValues, unsigned jitCount,
                                    cudaLibraryOption *, void **, unsigned) {
  return guard([&] {
    cudaLibrary_t &result = out(library);
    JitOptions{jitCount, jitOptions, jitValues}.reportOn(
        [&] { result = loadLibrary(bundleInFile(path)); });
  });
}

cudaError_t cudaLibraryUnload(cudaLibrary_t library) {
  return guard([&] {
    require(Libraries::instance().take(library) != nullptr, cudaErrorInvalidResourceHandle);
  });
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *name) {
  return guard([&] {
    std::shared_ptr<Library> found = findLibrary(library);
    auto named =
        std::ranges::find(found->kernels, &in(name), &std::pair<std::string, cudaKernel_t>::first);
    require(named != found->kernels.end(), cudaErrorSymbolNotFound);
    out(kernel) = named->second;
  });
}

cudaError_t cudaLibraryGetKernelCount(unsigned *count, cudaLibrary_t library) {
  return guard([&] { out(count) = findLibrary(library)->kernels.size(); });
}

cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t *kernels, unsigned count,
                                        cudaLibrary_t library) {
  return guard([&] {
    std::shared_ptr<Library> found = findLibrary(library);
    for (size_t index = 0; index < std::min<size_t>(count, found->kernels.size()); ++index)
      listOf(kernels, count)[index] = found->kernels[index].second;
  });
}

cudaError_t cudaLibraryGetGlobal(void **pointer, size_t *size, cudaLibrary_t library,
                                 const char *name) {
  return guard([&] {
    std::shared_ptr<Library> found = findLibrary(library);
    std::span<std::byte> memory =
        currentContext().modules.of(found->bundle).exposeVariable(&in(name));
    require(!memory.empty(), cudaErrorSymbolNotFound);
    giveIfWanted(pointer, memory.data());
    giveIfWanted(size, memory.size());
  });
}

cudaError_t cudaLibraryGetManaged(void **pointer, size_t *size, cudaLibrary_t library,
                                  const char *name) {
  return cudaLibraryGetGlobal(pointer, size, library, name);
}

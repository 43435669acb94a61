// A library is a bundle that the program loads itself. A module of the driver API is the same.
#pragma once

#include "compat/runtime/cudart/Api.h"

namespace xvcc::runtime {

/// Options for compiling PTX. There is nothing to compile, so only those that ask for a report
/// count.
struct JitOptions {
  unsigned count = 0;
  const cudaJitOption *keys = nullptr;
  void **values = nullptr;

  /// Runs `work`, and gives the program its time and the advice of its failure.
  void reportOn(const std::function<void()> &work) const;
};

cudaLibrary_t loadLibrary(std::string bundle);
cudaLibrary_t libraryOf(const void *kernel);

} // namespace xvcc::runtime

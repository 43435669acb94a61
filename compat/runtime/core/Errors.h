// Inside the runtime a failure is an exception. Each API turns it into its own kind of error.
#pragma once

#include "ports/Backend.h"

#include <driver_types.h>

namespace xvcc::runtime {

[[noreturn]] inline void fail(cudaError_t error, std::string advice = {}) {
  throw Failure{static_cast<Status>(error), std::move(advice)};
}

[[noreturn]] inline void failForLackOf(const std::string &feature, const std::string &call) {
  fail(cudaErrorNotSupported, call + ": xvcc has " + feature + " only in builds for NVIDIA alone");
}

inline void require(bool condition, cudaError_t error = cudaErrorInvalidValue) {
  if (!condition)
    fail(error);
}

} // namespace xvcc::runtime

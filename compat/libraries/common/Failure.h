// Inside the libraries a failure is an exception. Each API turns it into its own kind of status.
#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <functional>
#include <string>

namespace xvcc::libraries {

/// A status of the library that was called.
struct Failure {
  int status;
  /// For stderr, where the status alone doesn't tell the user what to do.
  std::string advice = {};
};

/// What common code throws, since it can't know the library.
struct Trouble {
  enum Kind { Unavailable, OutOfMemory, Execution };
  Kind kind;
  std::string advice = {};
};

/// A library's name, and its status for each kind of trouble.
struct Api {
  const char *name;
  std::array<int, 3> statuses;
};

/// Returns 0 if nothing was thrown.
int statusOf(const Api &api, const std::function<void()> &body) noexcept;

inline void require(bool condition, int status) {
  if (!condition)
    throw Failure{status};
}

void check(cudaError_t error);

} // namespace xvcc::libraries

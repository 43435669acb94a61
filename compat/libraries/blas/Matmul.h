// A call of cublasLtMatmul.
#pragma once

#include "compat/libraries/blas/Backend.h"

#include <cublasLt.h>

#include <cstring>
#include <map>

namespace xvcc::libraries {

/// A descriptor: the bytes of each attribute that has been set.
struct Attributes {
  template <class T> void set(int attribute, T value) {
    values[attribute].assign(reinterpret_cast<const char *>(&value), sizeof value);
  }

  template <class T> T get(int attribute, T otherwise = {}) const {
    auto found = values.find(attribute);
    if (found == values.end())
      return otherwise;
    require(found->second.size() == sizeof otherwise, CUBLAS_STATUS_INVALID_VALUE);
    std::memcpy(static_cast<void *>(&otherwise), found->second.data(), sizeof otherwise);
    return otherwise;
  }

  std::map<int, std::string> values;
};

struct Matmul {
  struct Operand {
    const void *data;
    Attributes layout;
  };

  Attributes operation;
  const void *alpha, *beta;
  Operand a, b, c, d;
  void *workspace;
  size_t workspaceBytes;
};

void queueMatmul(cublasContext handle, const Matmul &matmul);
void queueOnNvidia(const cublasContext &handle, const Matmul &matmul);

} // namespace xvcc::libraries

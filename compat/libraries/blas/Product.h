// A product of matrices whose types are known only when the program runs.
#pragma once

#include "compat/libraries/blas/Backend.h"

namespace xvcc::libraries {

struct Matrices {
  const void *data;
  cudaDataType type;
  int leading;
  long long stride = 0;
};

struct Product {
  cublasOperation_t transa, transb;
  int m, n, k;
  const void *alpha, *beta;
  Matrices a, b, c;
  cublasComputeType_t computeType;
  int batch = 1;
  /// Each `data` is a list of pointers.
  bool areLists = false;

  /// Of alpha and beta.
  cudaDataType scaleType() const;
};

/// Checks it, and queues it on the handle's stream.
void queueProduct(const cublasContext &handle, const Product &product);

} // namespace xvcc::libraries

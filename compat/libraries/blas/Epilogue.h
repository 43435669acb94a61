// What cuBLASLt does after the product, for one element.
#pragma once

#include "compat/libraries/blas/Elements.h"

#include <cublasLt.h>

namespace xvcc::libraries {

/// A batch of matrices, in either order.
struct View {
  const void *data;
  cudaDataType type;
  size_t rowStep, columnStep, stride;

  __host__ __device__ size_t indexOf(size_t row, size_t column, size_t member) const {
    return row * rowStep + column * columnStep + member * stride;
  }
};

struct Epilogue {
  size_t rows, columns, batch;
  /// alpha·A·B, in floats or doubles.
  View product;
  View c, d, bias, auxiliary;
  /// It has the type of the product. Null if `betaValue` holds it.
  const void *beta;
  double betaValue;
  cublasLtEpilogue_t kind;
};

/// The gradient of a bias.
struct RowSums {
  size_t rows, columns;
  View from, to;
};

#ifdef __CUDACC__
template <class Real>
__device__ void finishAs(const Epilogue &epilogue, size_t row, size_t column, size_t member) {
  auto read = [&](const View &view) {
    return load<Real>(view.type, view.data, view.indexOf(row, column, member));
  };
  auto write = [&](const View &view, Real value) {
    store(view.type, view.data, view.indexOf(row, column, member), value);
  };
  auto has = [&](int bits) { return (epilogue.kind & bits) == bits; };
  // GELU as tanh approximates it.
  constexpr Real scale = 0.7978845608028654, cubic = 0.044715;
  auto slopeOf = [](Real x) { return tanh(scale * (x + cubic * x * x * x)); };

  Real beta = epilogue.beta ? *static_cast<const Real *>(epilogue.beta)
                            : static_cast<Real>(epilogue.betaValue);
  Real value = read(epilogue.product) + (beta != 0 ? beta * read(epilogue.c) : 0);
  if (has(CUBLASLT_EPILOGUE_BIAS))
    value += read(epilogue.bias);
  if (has(CUBLASLT_EPILOGUE_GELU_AUX))
    write(epilogue.auxiliary, value);
  if (has(CUBLASLT_EPILOGUE_GELU))
    value *= (1 + slopeOf(value)) / 2;
  if (has(CUBLASLT_EPILOGUE_RELU))
    value = value < 0 ? 0 : value;
  if (has(CUBLASLT_EPILOGUE_DGELU)) {
    Real x = read(epilogue.auxiliary), slope = slopeOf(x);
    value *= (1 + slope + x * (1 - slope * slope) * scale * (1 + 3 * cubic * x * x)) / 2;
    // The gradient of the bias is summed from this.
    write(epilogue.product, value);
  }
  write(epilogue.d, value);
}

inline __device__ void finishElement(const Epilogue &epilogue, size_t index) {
  size_t row = index % epilogue.rows, column = index / epilogue.rows % epilogue.columns,
         member = index / epilogue.rows / epilogue.columns;
  if (member < epilogue.batch && epilogue.product.type == CUDA_R_64F)
    finishAs<double>(epilogue, row, column, member);
  else if (member < epilogue.batch)
    finishAs<float>(epilogue, row, column, member);
}

inline __device__ void sumRow(const RowSums &sums, size_t row) {
  if (row >= sums.rows)
    return;
  double sum = 0;
  for (size_t column = 0; column < sums.columns; ++column)
    sum += load<double>(sums.from.type, sums.from.data, sums.from.indexOf(row, column, 0));
  store(sums.to.type, sums.to.data, row, sum);
}
#endif

} // namespace xvcc::libraries

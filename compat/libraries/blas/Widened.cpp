#include "compat/libraries/blas/Widened.h"

#include "compat/libraries/blas/Arguments.h"
#include "compat/libraries/blas/Elements.h"

namespace xvcc::libraries {

template <class Real> std::vector<Real> widened(const Matrices &matrix, int rows, int columns) {
  std::vector<Real> values(size_t{1} * rows * columns);
  withRealType(matrix.type, matrix.data, [&](auto *column) {
    for (auto to = values.begin(); to != values.end(); column += matrix.leading)
      to = std::transform(column, column + rows, to,
                          [](auto value) { return converted<Real>(value); });
  });
  return values;
}

template <class Real>
void narrowInto(const Matrices &matrix, int rows, const std::vector<Real> &values) {
  withRealType(matrix.type, matrix.data, [&]<class T>(T *column) {
    for (auto from = values.begin(); from != values.end(); from += rows, column += matrix.leading)
      std::transform(from, from + rows, column, [](Real value) {
        // An integer sum wraps around.
        if constexpr (std::is_integral_v<T>)
          return static_cast<T>(static_cast<int64_t>(value));
        else
          return converted<T>(value);
      });
  });
}

template std::vector<float> widened(const Matrices &, int, int);
template void narrowInto(const Matrices &, int, const std::vector<float> &);

template <class Real> static void multiplyWidened(void *gemm, const Product &product) {
  auto [transa, transb, m, n, k, alpha, beta, a, b, c, computeType, batch, areLists] = product;
  // The factors may then be null.
  if (load<Real>(product.scaleType(), alpha, 0) == 0)
    k = 0;
  int rowsOfA = transa == CUBLAS_OP_N ? m : k, rowsOfB = transb == CUBLAS_OP_N ? k : n;
  std::vector<Real> left = widened<Real>(a, rowsOfA, m + k - rowsOfA),
                    right = widened<Real>(b, rowsOfB, k + n - rowsOfB),
                    sum = widened<Real>(c, m, n);
  callFortran(gemm, "NTC"[transa], "NTC"[transb], m, n, k,
              load<Real>(product.scaleType(), alpha, 0), left.data(), std::max(rowsOfA, 1),
              right.data(), std::max(rowsOfB, 1), load<Real>(product.scaleType(), beta, 0),
              sum.data(), m);
  narrowInto(c, m, sum);
}

void multiplyOnCpu(const BlasBackend &backend, const Product &product) {
  auto [transa, transb, m, n, k, alpha, beta, a, b, c, computeType, batch, areLists] = product;
  // Doubles hold every sum that an int does.
  if (c.type == CUDA_R_32I)
    return multiplyWidened<double>(backend.find("Dgemm"), product);
  if (bytesOf(a.type) < sizeof(float))
    return multiplyWidened<float>(backend.find("Sgemm"), product);
  const char *name = a.type == CUDA_R_32F   ? "Sgemm"
                     : a.type == CUDA_R_64F ? "Dgemm"
                     : a.type == CUDA_C_32F ? "Cgemm"
                                            : "Zgemm";
  callFortran(backend.find(name), "NTC"[transa], "NTC"[transb], m, n, k, alpha, a.data, a.leading,
              b.data, b.leading, beta, c.data, c.leading);
}

} // namespace xvcc::libraries

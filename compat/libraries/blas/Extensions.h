// On the CPU, the routines that the reference BLAS lacks or has in another form. Each takes the
// arguments that a Fortran routine would.
#pragma once

#include "compat/libraries/blas/Arguments.h"

#include <complex>

namespace xvcc::libraries {

template <class T> struct NumberOf {
  using Type = T;
};
template <> struct NumberOf<cuComplex> {
  using Type = std::complex<float>;
};
template <> struct NumberOf<cuDoubleComplex> {
  using Type = std::complex<double>;
};

template <class T> auto &at(T *matrix, ptrdiff_t leading, ptrdiff_t row, ptrdiff_t column) {
  using Number = NumberOf<std::remove_const_t<T>>::Type;
  return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const Number, Number> *>(
      matrix)[row + column * leading];
}

/// A vector with a negative increment starts at its far end.
template <class T> auto elementOf(const T *vector, int count, int increment, int index) {
  return at(vector, increment, 0, increment < 0 ? index - (count - 1) : index);
}

/// A matrix that is scaled by zero is not read.
template <class T>
auto scaled(const T *scale, char operation, const T *matrix, int leading, int row, int column) {
  auto value = at(scale, 0, 0, 0);
  if (value == decltype(value)())
    return value;
  auto element =
      operation == 'N' ? at(matrix, leading, row, column) : at(matrix, leading, column, row);
  if constexpr (!std::is_arithmetic_v<T>)
    element = operation == 'C' ? std::conj(element) : element;
  return value * element;
}

template <class T>
void geam(void *, char transa, char transb, int m, int n, const T *alpha, const T *A, int lda,
          const T *beta, const T *B, int ldb, T *C, int ldc) {
  for (int column = 0; column < n; ++column)
    for (int row = 0; row < m; ++row)
      at(C, ldc, row, column) =
          scaled(alpha, transa, A, lda, row, column) + scaled(beta, transb, B, ldb, row, column);
}

template <class T>
void dgmm(void *, char side, int m, int n, const T *A, int lda, const T *x, int incx, T *C,
          int ldc) {
  for (int column = 0; column < n; ++column)
    for (int row = 0; row < m; ++row)
      at(C, ldc, row, column) =
          at(A, lda, row, column) *
          (side == 'L' ? elementOf(x, m, incx, row) : elementOf(x, n, incx, column));
}

/// OpenBLAS turns a NaN into zero when it scales by that.
template <class Scale, class T>
void scal(void *fortran, int n, const Scale *alpha, T *x, int incx) {
  auto scale = at(alpha, 0, 0, 0);
  if (scale != decltype(scale)())
    return callFortran(fortran, n, alpha, x, incx);
  for (int index = 0; index < n && incx > 0; ++index)
    at(x, incx, 0, index) *= scale;
}

/// Fortran's works in place.
template <class T>
void trmm(void *inPlace, char side, char uplo, char trans, char diag, int m, int n, const T *alpha,
          const T *A, int lda, const T *B, int ldb, T *C, int ldc) {
  for (int column = 0; column < n && B != C; ++column)
    std::copy_n(&at(B, ldb, 0, column), m, &at(C, ldc, 0, column));
  callFortran(inPlace, side, uplo, trans, diag, m, n, alpha, A, lda, C, ldc);
}

/// Fortran has it only for real types.
template <class T>
void syr2(void *, char uplo, int n, const T *alpha, const T *x, int incx, const T *y, int incy,
          T *A, int lda) {
  for (int column = 0; column < n; ++column)
    for (int row = uplo == 'L' ? column : 0; row < (uplo == 'L' ? n : column + 1); ++row)
      at(A, lda, row, column) +=
          at(alpha, 0, 0, 0) * (elementOf(x, n, incx, row) * elementOf(y, n, incy, column) +
                                elementOf(y, n, incy, row) * elementOf(x, n, incx, column));
}

} // namespace xvcc::libraries

// Matrices of small whole numbers, whose products are exact in any order, and their arithmetic.
#pragma once

#include "../runtime/graphs.cuh"

#include <cublas_v2.h>

#include <complex>

#define BLAS_OK(call) expectAt(__LINE__, #call, call, CUBLAS_STATUS_SUCCESS)
#define EXPECT_NEAR(got, wanted) expectAt(__LINE__, #got, distance(got, wanted) < 1e-3, true)

using Number = std::complex<double>;

/// By columns, with no gaps.
struct Matrix {
  Matrix(int rows, int columns) : rows(rows), columns(columns), values(rows * columns) {}

  Number &operator()(int row, int column) { return values[row + column * rows]; }
  Number operator()(int row, int column) const { return values[row + column * rows]; }

  int rows, columns;
  std::vector<Number> values;
};

template <class Element> Matrix tabulate(int rows, int columns, Element element) {
  Matrix matrix(rows, columns);
  for (int column = 0; column < columns; ++column)
    for (int row = 0; row < rows; ++row)
      matrix(row, column) = element(row, column);
  return matrix;
}

inline Matrix randomMatrix(int rows, int columns, bool isComplex = false) {
  auto small = [] { return static_cast<double>(next_random() % 7) - 3; };
  return tabulate(rows, columns,
                  [&](int, int) { return Number{small(), isComplex ? small() : 0}; });
}

inline Matrix operator*(Number scale, const Matrix &a) {
  return tabulate(a.rows, a.columns, [&](int i, int j) { return scale * a(i, j); });
}
inline Matrix operator+(const Matrix &a, const Matrix &b) {
  return tabulate(a.rows, a.columns, [&](int i, int j) { return a(i, j) + b(i, j); });
}
inline Matrix transposed(const Matrix &a) {
  return tabulate(a.columns, a.rows, [&](int i, int j) { return a(j, i); });
}
inline Matrix adjoint(const Matrix &a) {
  return tabulate(a.columns, a.rows, [&](int i, int j) { return std::conj(a(j, i)); });
}

inline Matrix operator*(const Matrix &a, const Matrix &b) {
  return tabulate(a.rows, b.columns, [&](int i, int j) {
    Number sum = 0;
    for (int k = 0; k < a.columns; ++k)
      sum += a(i, k) * b(k, j);
    return sum;
  });
}

inline double distance(Number a, Number b) { return std::abs(a - b); }
inline double distance(const Matrix &a, const Matrix &b) {
  double sum = 0;
  for (size_t index = 0; index < a.values.size(); ++index)
    sum += distance(a.values[index], b.values[index]);
  return sum;
}

template <class T>
constexpr bool isComplex = std::is_same_v<T, cuComplex> || std::is_same_v<T, cuDoubleComplex>;

template <class T> T elementOf(Number value) {
  if constexpr (isComplex<T>)
    return {static_cast<decltype(T::x)>(value.real()), static_cast<decltype(T::x)>(value.imag())};
  else
    return static_cast<T>(static_cast<float>(value.real()));
}

template <class T> Number numberOf(T value) {
  if constexpr (isComplex<T>)
    return {value.x, value.y};
  else
    return static_cast<float>(value);
}

/// A copy on the device.
template <class T> class OnDevice {
public:
  explicit OnDevice(const Matrix &matrix)
      : rows(matrix.rows), columns(matrix.columns), buffer(elementsOf(matrix)) {}

  operator T *() const { return buffer.ptr; } // NOLINT(google-explicit-constructor)
  Matrix read() const {
    std::vector<T> all = buffer.read();
    return tabulate(rows, columns,
                    [&](int row, int column) { return numberOf(all[row + column * rows]); });
  }

private:
  static std::vector<T> elementsOf(const Matrix &matrix) {
    std::vector<T> all(matrix.values.size());
    for (size_t index = 0; index < all.size(); ++index)
      all[index] = elementOf<T>(matrix.values[index]);
    return all;
  }

  int rows, columns;
  Buffer<T> buffer;
};

inline cublasHandle_t newHandle() {
  cublasHandle_t handle = nullptr;
  if (cublasStatus_t status = cublasCreate(&handle)) {
    std::printf("cublasCreate: %s\n", cublasGetStatusName(status));
    std::exit(2);
  }
  return handle;
}

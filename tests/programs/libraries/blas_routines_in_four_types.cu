// flags: -lcublas
// targets: nvidia cpu
#include "blas.cuh"

#include <tuple>

static cublasHandle_t handle;

/// The routine for T, among those for float, double and their complex types.
#define PICK(...) std::get<2 * isComplex<T> + (sizeof(Real) == 8)>(std::make_tuple(__VA_ARGS__))
#define ANY(name, ...)                                                                             \
  BLAS_OK(PICK(cublasS##name, cublasD##name, cublasC##name, cublasZ##name)(handle, __VA_ARGS__))
#define EITHER(real, complex, ...)                                                                 \
  BLAS_OK(                                                                                         \
      PICK(cublasS##real, cublasD##real, cublasC##complex, cublasZ##complex)(handle, __VA_ARGS__))
/// Runs a call that changes `out`, a copy of `before`.
#define EXPECT_CHANGE(before, call, wanted)                                                        \
  do {                                                                                             \
    OnDevice<T> out(before);                                                                       \
    call;                                                                                          \
    EXPECT_NEAR(out.read(), wanted);                                                               \
  } while (false)

constexpr auto N = CUBLAS_OP_N, Tr = CUBLAS_OP_T, H = CUBLAS_OP_C;
constexpr auto lower = CUBLAS_FILL_MODE_LOWER;
constexpr auto left = CUBLAS_SIDE_LEFT, right = CUBLAS_SIDE_RIGHT;
constexpr auto unit = CUBLAS_DIAG_UNIT;
constexpr int n = 4;

/// The lower triangle of `changed`, and the rest of `kept`.
static Matrix below(const Matrix &changed, const Matrix &kept) {
  return tabulate(n, n, [&](int i, int j) { return i >= j ? changed(i, j) : kept(i, j); });
}
static Matrix banded(const Matrix &a) {
  return tabulate(n, n, [&](int i, int j) { return std::abs(i - j) <= 1 ? a(i, j) : 0; });
}
/// As cuBLAS stores a band with one diagonal below, and `above` above.
static Matrix bandOf(const Matrix &a, int above) {
  return tabulate(above + 2, n, [&](int i, int j) {
    int row = i + j - above;
    return row >= 0 && row < n ? a(row, j) : 0;
  });
}
static Matrix packed(const Matrix &a) {
  Matrix all(n * (n + 1) / 2, 1);
  for (int j = 0, next = 0; j < n; ++j)
    for (int i = j; i < n; ++i)
      all(next++, 0) = a(i, j);
  return all;
}

template <class T, class Real> struct Routines {
  static Matrix random(int rows, int columns) { return randomMatrix(rows, columns, isComplex<T>); }

  Number a = isComplex<T> ? Number(2, -1) : 2, b = -3;
  T alpha = elementOf<T>(a), beta = elementOf<T>(b);
  Real two = 2, realBeta = -3;
  Matrix x = random(n, 1), y = random(n, 1), A = random(n, n), B = random(n, n), C = random(n, n);
  Matrix symmetric = A + transposed(A), hermitian = A + adjoint(A);
  Matrix triangle = tabulate(n, n, [&](int i, int j) { return i > j ? A(i, j) : Number(i == j); });
  OnDevice<T> dx{x}, dy{y}, dA{A}, dB{B};

  void vectors() {
    T product = {};
    Real size = 0;
    int largest = 0;
    int64_t smallest = 0;
    OnDevice<T> peaks(tabulate(n, 1, [](int i, int) {
      return i == 2 ? -12. : i == 1 ? 0. : i == 0 ? 3. : 4.;
    }));
    BLAS_OK(PICK(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax)(handle, n, peaks, 1,
                                                                         &largest));
    BLAS_OK(PICK(cublasIsamin_64, cublasIdamin_64, cublasIcamin_64,
                 cublasIzamin_64)(handle, n, peaks, 1, &smallest));
    EXPECT_SAME(largest == 3 && smallest == 2, true);
    BLAS_OK(PICK(cublasSasum, cublasDasum, cublasScasum, cublasDzasum)(handle, n, peaks, 1, &size));
    EXPECT_NEAR(size, 19);
    BLAS_OK(PICK(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2)(handle, n, peaks, 1, &size));
    EXPECT_NEAR(size, 13);
    EITHER(dot, dotu, n, dx, 1, dy, 1, &product);
    EXPECT_NEAR(numberOf(product), (transposed(x) * y)(0, 0));
    EITHER(dot, dotc, n, dx, 1, dy, 1, &product);
    EXPECT_NEAR(numberOf(product), (adjoint(x) * y)(0, 0));
    EXPECT_CHANGE(y, ANY(axpy, n, &alpha, dx, 1, out, 1), a * x + y);
    EXPECT_CHANGE(y, ANY(copy, n, dx, -1, out, 1),
                  tabulate(n, 1, [&](int i, int) { return x(n - 1 - i, 0); }));
    EXPECT_CHANGE(y, ANY(swap, n, OnDevice<T>(x), 1, out, 1), x);
    EXPECT_CHANGE(y, ANY(scal_64, n, &alpha, out, 1), a * y);
    EXPECT_CHANGE(y,
                  BLAS_OK(PICK(cublasSscal, cublasDscal, cublasCsscal, cublasZdscal)(handle, n,
                                                                                     &two, out, 1)),
                  2. * y);
    EXPECT_CHANGE(x, ANY(rot, n, out, 1, OnDevice<T>(y), 1, &two, &alpha), 2. * x + a * y);
    EXPECT_CHANGE(x,
                  BLAS_OK(PICK(cublasSrot, cublasDrot, cublasCsrot,
                               cublasZdrot)(handle, n, out, 1, OnDevice<T>(y), 1, &two, &realBeta)),
                  2. * x + b * y);
    T first = elementOf<T>(3), second = elementOf<T>(4), sine = {};
    ANY(rotg, &first, &second, &size, &sine);
    EXPECT_NEAR(numberOf(first) + 10. * size + 100. * numberOf(sine), 5 + 6 + 80);
    if constexpr (!isComplex<T>) {
      Real d1 = 1, d2 = 1, x1 = 2, y1 = 1, matrix[5] = {};
      BLAS_OK(PICK(cublasSrotmg, cublasDrotmg)(handle, &d1, &d2, &x1, &y1, matrix));
      EXPECT_CHANGE(
          x, BLAS_OK(PICK(cublasSrotm, cublasDrotm)(handle, n, out, 1, OnDevice<T>(y), 1, matrix)),
          x + 0.5 * y);
    }
  }

  void matricesWithVectors() {
    EXPECT_CHANGE(y, ANY(gemv, H, n, n, &alpha, dA, n, dx, 1, &beta, out, 1),
                  a * (adjoint(A) * x) + b * y);
    EXPECT_CHANGE(
        y, ANY(gbmv, N, n, n, 1, 1, &alpha, OnDevice<T>(bandOf(A, 1)), 3, dx, 1, &beta, out, 1),
        a * (banded(A) * x) + b * y);
    EXPECT_CHANGE(
        y, ANY(symv, lower, n, &alpha, OnDevice<T>(below(symmetric, B)), n, dx, 1, &beta, out, 1),
        a * (symmetric * x) + b * y);
    EXPECT_CHANGE(
        y, EITHER(symv, hemv, lower, n, &alpha, OnDevice<T>(hermitian), n, dx, 1, &beta, out, 1),
        a * (hermitian * x) + b * y);
    EXPECT_CHANGE(y,
                  EITHER(sbmv, hbmv, lower, n, 1, &alpha, OnDevice<T>(bandOf(hermitian, 0)), 2, dx,
                         1, &beta, out, 1),
                  a * (banded(hermitian) * x) + b * y);
    EXPECT_CHANGE(
        y,
        EITHER(spmv, hpmv, lower, n, &alpha, OnDevice<T>(packed(hermitian)), dx, 1, &beta, out, 1),
        a * (hermitian * x) + b * y);

    OnDevice<T> band(bandOf(triangle, 0)), pack(packed(triangle));
    EXPECT_CHANGE(x, ANY(trmv, lower, Tr, unit, n, dA, n, out, 1), transposed(triangle) * x);
    EXPECT_CHANGE(triangle * x, ANY(trsv, lower, N, unit, n, dA, n, out, 1), x);
    EXPECT_CHANGE(x, ANY(tbmv, lower, N, CUBLAS_DIAG_NON_UNIT, n, 1, band, 2, out, 1),
                  banded(triangle) * x);
    EXPECT_CHANGE(banded(triangle) * x, ANY(tbsv, lower, N, unit, n, 1, band, 2, out, 1), x);
    EXPECT_CHANGE(x, ANY(tpmv, lower, N, unit, n, pack, out, 1), triangle * x);
    EXPECT_CHANGE(triangle * x, ANY(tpsv, lower, N, unit, n, pack, out, 1), x);
  }

  void updates() {
    Matrix one = hermitian + 2. * (x * adjoint(x)),
           both = hermitian + a * (x * adjoint(y)) + std::conj(a) * (y * adjoint(x));
    EXPECT_CHANGE(C, EITHER(ger, geru, n, n, &alpha, dx, 1, dy, 1, out, n),
                  C + a * (x * transposed(y)));
    EXPECT_CHANGE(C, EITHER(ger, gerc, n, n, &alpha, dx, 1, dy, 1, out, n),
                  C + a * (x * adjoint(y)));
    EXPECT_CHANGE(C, ANY(syr, lower, n, &alpha, dx, 1, out, n),
                  below(C + a * (x * transposed(x)), C));
    EXPECT_CHANGE(C, ANY(syr2, lower, n, &alpha, dx, 1, dy, 1, out, n),
                  below(C + a * (x * transposed(y) + y * transposed(x)), C));
    EXPECT_CHANGE(hermitian, EITHER(syr, her, lower, n, &two, dx, 1, out, n),
                  below(one, hermitian));
    EXPECT_CHANGE(hermitian, EITHER(syr2, her2, lower, n, &alpha, dx, 1, dy, 1, out, n),
                  below(both, hermitian));
    EXPECT_CHANGE(packed(hermitian), EITHER(spr, hpr, lower, n, &two, dx, 1, out), packed(one));
    EXPECT_CHANGE(packed(hermitian), EITHER(spr2, hpr2, lower, n, &alpha, dx, 1, dy, 1, out),
                  packed(both));
  }

  void matrices() {
    Matrix wide = random(2, n), tall = random(3, n), small = random(2, 3);
    EXPECT_CHANGE(
        small,
        ANY(gemm, N, H, 2, 3, n, &alpha, OnDevice<T>(wide), 2, OnDevice<T>(tall), 3, &beta, out, 2),
        a * (wide * adjoint(tall)) + b * small);
    EXPECT_CHANGE(
        C, ANY(symm, right, lower, n, n, &alpha, OnDevice<T>(symmetric), n, dB, n, &beta, out, n),
        a * (B * symmetric) + b * C);
    EXPECT_CHANGE(C,
                  EITHER(symm, hemm, left, CUBLAS_FILL_MODE_UPPER, n, n, &alpha,
                         OnDevice<T>(hermitian), n, dB, n, &beta, out, n),
                  a * (hermitian * B) + b * C);
    EXPECT_CHANGE(C, ANY(syrk, lower, Tr, n, n, &alpha, dA, n, &beta, out, n),
                  below(a * (transposed(A) * A) + b * C, C));
    EXPECT_CHANGE(C, ANY(syr2k, lower, N, n, n, &alpha, dA, n, dB, n, &beta, out, n),
                  below(a * (A * transposed(B) + B * transposed(A)) + b * C, C));
    EXPECT_CHANGE(hermitian, EITHER(syrk, herk, lower, N, n, n, &two, dB, n, &realBeta, out, n),
                  below(2. * (B * adjoint(B)) + b * hermitian, hermitian));
    EXPECT_CHANGE(
        hermitian, EITHER(syr2k, her2k, lower, N, n, n, &alpha, dA, n, dB, n, &realBeta, out, n),
        below(a * (A * adjoint(B)) + std::conj(a) * (B * adjoint(A)) + b * hermitian, hermitian));
    EXPECT_CHANGE(C, ANY(trmm, left, lower, N, unit, n, n, &alpha, dA, n, dB, n, out, n),
                  a * (triangle * B));
    EXPECT_CHANGE(B * triangle, ANY(trsm, right, lower, N, unit, n, n, &alpha, dA, n, out, n),
                  a * B);
    EXPECT_CHANGE(C, ANY(geam, H, N, n, n, &alpha, dA, n, &beta, dB, n, out, n),
                  a * adjoint(A) + b * B);
    EXPECT_CHANGE(C, ANY(dgmm, right, n, n, dA, n, dx, 1, out, n),
                  tabulate(n, n, [&](int i, int j) { return A(i, j) * x(j, 0); }));
  }

  /// Each member has one column of B, and of the result.
  void batches() {
    auto columnsOf = [](T *first, int step) {
      return Buffer<T *>({first, first + step, first + 2 * step, first + 3 * step});
    };
    Buffer<T *> sameA = columnsOf(dA, 0), ofB = columnsOf(dB, n);
    Matrix wanted = a * (A * B) + b * C;
    EXPECT_CHANGE(
        C, ANY(gemmStridedBatched, N, N, n, 1, n, &alpha, dA, n, 0, dB, n, n, &beta, out, n, n, n),
        wanted);
    EXPECT_CHANGE(C,
                  ANY(gemmBatched, N, N, n, 1, n, &alpha, sameA.ptr, n, ofB.ptr, n, &beta,
                      columnsOf(out, n).ptr, n, n),
                  wanted);
    EXPECT_CHANGE(C,
                  ANY(gemvStridedBatched, N, n, n, &alpha, dA, n, 0, dB, 1, n, &beta, out, 1, n, n),
                  wanted);
    EXPECT_CHANGE(C,
                  ANY(gemvBatched, N, n, n, &alpha, sameA.ptr, n, ofB.ptr, 1, &beta,
                      columnsOf(out, n).ptr, 1, n),
                  wanted);
    EXPECT_CHANGE(triangle * B,
                  ANY(trsmBatched, left, lower, N, unit, n, 1, &alpha, sameA.ptr, n,
                      columnsOf(out, n).ptr, n, n),
                  a * B);
  }

  void all() {
    vectors();
    matricesWithVectors();
    updates();
    matrices();
    batches();
  }
};

int main() {
  handle = newHandle();
  Routines<float, float>().all();
  Routines<double, double>().all();
  Routines<cuComplex, float>().all();
  Routines<cuDoubleComplex, double>().all();
  BLAS_OK(cublasDestroy(handle));
  return finish();
}

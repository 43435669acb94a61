// flags: -std=c++20 -lcublasLt -lcublas
// targets: nvidia cpu
#include "blas.cuh"

#include <cublasLt.h>

constexpr int m = 16, n = 8, k = 24;

static const Matrix A = 0.25 * randomMatrix(m, k), B = 0.25 * randomMatrix(k, n),
                    C = randomMatrix(m, n), bias = randomMatrix(m, 1);

static double gelu(double x) {
  return x * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))) / 2;
}

static Matrix mapped(const Matrix &a, double (*function)(double)) {
  return tabulate(a.rows, a.columns, [&](int i, int j) { return function(a(i, j).real()); });
}
static Matrix ones(int rows, int columns) {
  return tabulate(rows, columns, [](int, int) { return 1; });
}

template <class T, cudaDataType type> struct Call {
  explicit Call(cublasLtEpilogue_t epilogue, const Matrix &firstAuxiliary = Matrix(m, n))
      : auxiliary(firstAuxiliary) {
    BLAS_OK(cublasLtMatmulDescCreate(&operation, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
    if (epilogue != CUBLASLT_EPILOGUE_DEFAULT)
      set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, static_cast<T *>(vector));
    if (epilogue == CUBLASLT_EPILOGUE_GELU_AUX_BIAS || epilogue == CUBLASLT_EPILOGUE_DGELU_BGRAD) {
      set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, static_cast<T *>(auxiliary));
      set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t{m});
    }
  }

  void set(cublasLtMatmulDescAttributes_t attribute, auto value) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some attributes are pointers
    BLAS_OK(cublasLtMatmulDescSetAttribute(operation, attribute, &value, sizeof value));
  }

  static cublasLtMatrixLayout_t layoutOf(const Matrix &stored, cublasLtOrder_t order) {
    cublasLtMatrixLayout_t layout = nullptr;
    bool byRows = order == CUBLASLT_ORDER_ROW;
    BLAS_OK(cublasLtMatrixLayoutCreate(&layout, type, byRows ? stored.columns : stored.rows,
                                       byRows ? stored.rows : stored.columns, stored.rows));
    BLAS_OK(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_ORDER, &order,
                                             sizeof order));
    return layout;
  }

  /// Each matrix is as it lies in memory.
  Matrix run(float beta, const Matrix &a = A, const Matrix &b = B, const Matrix &c = C,
             cublasLtOrder_t order = CUBLASLT_ORDER_COL) {
    cublasLtHandle_t handle = nullptr;
    cublasLtMatmulPreference_t preference = nullptr;
    cublasLtMatmulHeuristicResult_t best = {};
    cublasLtMatrixLayout_t ofA = layoutOf(a, order), ofB = layoutOf(b, order),
                           ofC = layoutOf(c, order);
    OnDevice<T> left(a), right(b), added(c), result(Matrix(c.rows, c.columns));
    float alpha = 2;
    int count = 0;
    BLAS_OK(cublasLtCreate(&handle));
    BLAS_OK(cublasLtMatmulPreferenceCreate(&preference));
    Buffer<char> workspace(4 << 20);
    BLAS_OK(cublasLtMatmulPreferenceSetAttribute(
        preference, CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, &workspace.size, sizeof(size_t)));
    BLAS_OK(cublasLtMatmulAlgoGetHeuristic(handle, operation, ofA, ofB, ofC, ofC, preference, 1,
                                           &best, &count));
    BLAS_OK(cublasLtMatmul(handle, operation, &alpha, left, ofA, right, ofB, &beta, added, ofC,
                           result, ofC, &best.algo, workspace.ptr, workspace.size, nullptr));
    Matrix got = result.read();
    BLAS_OK(cublasLtMatrixLayoutDestroy(ofA));
    BLAS_OK(cublasLtDestroy(handle));
    return got;
  }

  cublasLtMatmulDesc_t operation = nullptr;
  OnDevice<T> vector{bias}, auxiliary;
};

template <class T, cudaDataType type> static void test(double tolerance) {
#define EXPECT_CLOSE(got, wanted) expectAt(__LINE__, #got, distance(got, wanted) < tolerance, true)
  using Matmul = Call<T, type>;
  Matrix product = 2. * (A * B), biased = product + bias * ones(1, n);
  EXPECT_CLOSE(Matmul(CUBLASLT_EPILOGUE_DEFAULT).run(0), product);
  EXPECT_CLOSE(Matmul(CUBLASLT_EPILOGUE_DEFAULT)
                   .run(1, transposed(A), transposed(B), transposed(C), CUBLASLT_ORDER_ROW),
               transposed(product + C));
  EXPECT_CLOSE(Matmul(CUBLASLT_EPILOGUE_RELU_BIAS).run(1),
               mapped(biased + C, [](double x) { return std::max(x, 0.); }));

  Matmul forward(CUBLASLT_EPILOGUE_GELU_AUX_BIAS);
  forward.set(CUBLASLT_MATMUL_DESC_TRANSA, CUBLAS_OP_T);
  EXPECT_CLOSE(forward.run(0, transposed(A)), mapped(biased, gelu));
  EXPECT_CLOSE(forward.auxiliary.read(), biased);

  Matrix slopes = mapped(C, [](double x) { return (gelu(x + 1e-6) - gelu(x - 1e-6)) / 2e-6; });
  Matrix gradient = tabulate(m, n, [&](int i, int j) { return product(i, j) * slopes(i, j); });
  Matmul backward(CUBLASLT_EPILOGUE_DGELU_BGRAD, C);
  EXPECT_CLOSE(backward.run(0), gradient);
  EXPECT_CLOSE(backward.vector.read(), gradient * ones(n, 1));

  Matmul weights(CUBLASLT_EPILOGUE_BGRADB);
  weights.set(CUBLASLT_MATMUL_DESC_TRANSB, CUBLAS_OP_T);
  EXPECT_CLOSE(weights.run(0, A, transposed(B)), product);
  EXPECT_CLOSE(transposed(B) * ones(k, 1), weights.vector.read());
}

int main() {
  test<float, CUDA_R_32F>(0.02);
  test<__nv_bfloat16, CUDA_R_16BF>(0.5);
  return finish();
}

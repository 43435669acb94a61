// flags: -lcublasLt -lcublas
// targets: nvidia cpu
#include "blas.cuh"

#include <cublasLt.h>

#include <cmath>

constexpr int side = 4;

static cublasLtMatrixLayout_t square(int leading = side, int batch = 1) {
  cublasLtMatrixLayout_t layout = nullptr;
  BLAS_OK(cublasLtMatrixLayoutCreate(&layout, CUDA_R_32F, side, side, leading));
  BLAS_OK(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &batch,
                                           sizeof batch));
  return layout;
}

/// Each element of D is 4 more than that of C.
struct Call {
  explicit Call(cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_DEFAULT) {
    BLAS_OK(cublasLtCreate(&handle));
    BLAS_OK(cublasLtMatmulDescCreate(&operation, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    BLAS_OK(cublasLtMatmulDescSetAttribute(operation, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue,
                                           sizeof epilogue));
  }

  cublasStatus_t run(const Buffer<float> &c, cublasLtMatrixLayout_t ofC,
                     cudaStream_t stream = nullptr) {
    float one = 1;
    return cublasLtMatmul(handle, operation, &one, ones.ptr, square(), ones.ptr, square(), &one,
                          c.ptr, ofC, d.ptr, square(), nullptr, workspace.ptr, workspace.size,
                          stream);
  }

  cublasLtHandle_t handle = nullptr;
  cublasLtMatmulDesc_t operation = nullptr;
  Buffer<float> ones{std::vector<float>(side * side, 1)}, d{size_t{side * side}};
  Buffer<char> workspace{size_t{4 << 20}};
};

static void addOneColumnToAll() {
  Call call;
  BLAS_OK(call.run(Buffer<float>(std::vector<float>{1, 2, 3, 4}), square(/*leading=*/0)));
  EXPECT_SAME(call.d.read()[1], 6);
  EXPECT_SAME(call.d.read()[15], 8);
}

static void refuseUnequalBatches() {
  EXPECT_SAME(Call().run(Buffer<float>(32), square(side, /*batch=*/2)),
              CUBLAS_STATUS_INVALID_VALUE);
}

static void keepNansThroughRelu() {
  std::vector<float> c(side * side, -9);
  c[0] = NAN;
  Call call(CUBLASLT_EPILOGUE_RELU);
  BLAS_OK(call.run(Buffer<float>(c), square()));
  EXPECT_SAME(std::isnan(call.d.read()[0]), true);
  EXPECT_SAME(call.d.read()[1], 0);
}

/// A graph that allocates can't be cloned.
static void captureWithoutAllocating() {
  Call call(CUBLASLT_EPILOGUE_RELU);
  Buffer<float> c(std::vector<float>(side * side, 1));
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr, clone = nullptr;
  cudaGraphExec_t executable = nullptr;
  must(cudaStreamCreate(&stream));
  must(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
  BLAS_OK(call.run(c, square(), stream));
  must(cudaStreamEndCapture(stream, &graph));
  must(cudaGraphClone(&clone, graph));
  must(cudaGraphInstantiate(&executable, clone));
  must(cudaGraphLaunch(executable, stream));
  EXPECT_SAME(call.d.read()[15], 5);
}

int main() {
  addOneColumnToAll();
  refuseUnequalBatches();
  keepNansThroughRelu();
  captureWithoutAllocating();
  return finish();
}

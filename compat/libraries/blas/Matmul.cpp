// Off NVIDIA, a matmul is a product of cuBLAS's, and then a kernel for the epilogue.
#include "compat/libraries/blas/Matmul.h"

#include "compat/libraries/blas/Arguments.h"
#include "compat/libraries/blas/Epilogue.h"
#include "compat/libraries/blas/Product.h"

namespace xvcc::libraries {
namespace {

[[noreturn]] void refuse(const std::string &what) {
  throw Failure{CUBLAS_STATUS_NOT_SUPPORTED, "off NVIDIA, cublasLtMatmul has no " + what};
}

/// An operand once it is transformed.
struct Matrix {
  Matrix(const Matmul::Operand &operand, cublasOperation_t transform = CUBLAS_OP_N)
      : stored{operand.data, operand.layout.get<cudaDataType>(CUBLASLT_MATRIX_LAYOUT_TYPE),
               narrowed(operand.layout.get<int64_t>(CUBLASLT_MATRIX_LAYOUT_LD)),
               operand.layout.get<int64_t>(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET)},
        rows(narrowed(operand.layout.get<int64_t>(CUBLASLT_MATRIX_LAYOUT_ROWS))),
        columns(narrowed(operand.layout.get<int64_t>(CUBLASLT_MATRIX_LAYOUT_COLS))),
        batch(operand.layout.get<int>(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT)), operation(transform) {
    auto order = operand.layout.get<cublasLtOrder_t>(CUBLASLT_MATRIX_LAYOUT_ORDER);
    if (order > CUBLASLT_ORDER_ROW ||
        operand.layout.get<int>(CUBLASLT_MATRIX_LAYOUT_BATCH_MODE) != 0 ||
        operand.layout.get<int64_t>(CUBLASLT_MATRIX_LAYOUT_PLANE_OFFSET) != 0 ||
        (order == CUBLASLT_ORDER_ROW && transform == CUBLAS_OP_C))
      refuse("layouts but plain rows and columns");
    if (transform != CUBLAS_OP_N)
      std::swap(rows, columns);
    if (order == CUBLASLT_ORDER_ROW)
      operation = transform == CUBLAS_OP_N ? CUBLAS_OP_T : CUBLAS_OP_N;
  }

  bool fitsItsLayout() const { return fits(stored.leading, rows, columns, operation); }

  View view(bool transposes = false) const {
    View all = {stored.data, stored.type, 1, static_cast<size_t>(stored.leading),
                static_cast<size_t>(stored.stride)};
    if ((operation != CUBLAS_OP_N) != transposes)
      std::swap(all.rowStep, all.columnStep);
    return all;
  }

  Matrices stored;
  int rows, columns, batch;
  /// What turns the columns in memory into it.
  cublasOperation_t operation;
};

cublasLtEpilogue_t checkedEpilogue(const Attributes &operation) {
  for (int scale : {CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, CUBLASLT_MATMUL_DESC_B_SCALE_POINTER,
                    CUBLASLT_MATMUL_DESC_C_SCALE_POINTER, CUBLASLT_MATMUL_DESC_D_SCALE_POINTER,
                    CUBLASLT_MATMUL_DESC_AMAX_D_POINTER})
    if (operation.get<void *>(scale))
      refuse("scales for matrices");
  if (operation.get(CUBLASLT_MATMUL_DESC_FILL_MODE, CUBLAS_FILL_MODE_FULL) != CUBLAS_FILL_MODE_FULL)
    refuse("triangular results");
  auto kind = operation.get<cublasLtEpilogue_t>(CUBLASLT_MATMUL_DESC_EPILOGUE);
  if ((kind & CUBLASLT_EPILOGUE_RELU_AUX) == CUBLASLT_EPILOGUE_RELU_AUX ||
      (kind & CUBLASLT_EPILOGUE_DRELU) == CUBLASLT_EPILOGUE_DRELU)
    refuse("masks for ReLU");
  return kind;
}

void sumRows(cudaStream_t stream, const RowSums &sums) {
  require(sums.to.data != nullptr, CUBLAS_STATUS_INVALID_VALUE);
  launchOwn("sumRows", sums.rows, stream, &sums);
}

} // namespace

void queueMatmul(cublasContext handle, const Matmul &matmul) {
  const Attributes &operation = matmul.operation;
  if (handle.backend->family == Family::Nvidia)
    return queueOnNvidia(handle, matmul);
  handle.pointerMode = operation.get<cublasPointerMode_t>(CUBLASLT_MATMUL_DESC_POINTER_MODE);
  if (handle.pointerMode > CUBLAS_POINTER_MODE_DEVICE)
    refuse("vectors for alpha");
  Matrix a(matmul.a, operation.get<cublasOperation_t>(CUBLASLT_MATMUL_DESC_TRANSA)),
      b(matmul.b, operation.get<cublasOperation_t>(CUBLASLT_MATMUL_DESC_TRANSB));
  Matrix c(matmul.c, operation.get<cublasOperation_t>(CUBLASLT_MATMUL_DESC_TRANSC)), d(matmul.d);
  require(a.rows == d.rows && b.columns == d.columns && a.columns == b.rows && c.rows == d.rows &&
              c.columns == d.columns,
          CUBLAS_STATUS_INVALID_VALUE);
  // C may be one column or row for all.
  require(a.fitsItsLayout() && b.fitsItsLayout() && d.fitsItsLayout() &&
              (c.fitsItsLayout() || c.stored.leading == 0) && a.batch == d.batch &&
              b.batch == d.batch && c.batch == d.batch,
          CUBLAS_STATUS_INVALID_VALUE);
  cublasLtEpilogue_t kind = checkedEpilogue(operation);
  Product product = {a.operation,
                     b.operation,
                     d.rows,
                     d.columns,
                     a.columns,
                     matmul.alpha,
                     matmul.beta,
                     a.stored,
                     b.stored,
                     d.stored,
                     operation.get<cublasComputeType_t>(CUBLASLT_MATMUL_DESC_COMPUTE_TYPE),
                     d.batch};
  cudaDataType type = product.scaleType();
  if (operation.get<cudaDataType>(CUBLASLT_MATMUL_DESC_SCALE_TYPE) != type)
    refuse("type of scale but that of its computation");

  bool isOnHost = handle.pointerMode == CUBLAS_POINTER_MODE_HOST;
  bool ignoresC =
      isOnHost && std::string_view(static_cast<const char *>(matmul.beta), bytesOf(type))
                          .find_first_not_of('\0') == std::string::npos;
  bool isInPlace = c.stored.data == d.stored.data && c.stored.leading == d.stored.leading &&
                   c.operation == d.operation &&
                   (d.batch == 1 || c.stored.stride == d.stored.stride);
  require(ignoresC || c.stored.data, CUBLAS_STATUS_INVALID_VALUE);
  if (kind == CUBLASLT_EPILOGUE_DEFAULT && d.operation == CUBLAS_OP_N && (ignoresC || isInPlace))
    return queueProduct(handle, product);

  // The product is kept in full precision until the epilogue has been applied.
  float widenedAlpha = isOnHost ? load<float>(type, matmul.alpha, 0) : 0;
  double betaValue = isOnHost ? load<double>(type, matmul.beta, 0) : 0;
  if (type == CUDA_R_16F && isOnHost) {
    product.alpha = &widenedAlpha;
    product.computeType = CUBLAS_COMPUTE_32F;
    type = CUDA_R_32F;
  }
  if (type != CUDA_R_32F && type != CUDA_R_64F)
    refuse("epilogues, rows for D, or a C apart from D, with this type of scale");
  size_t rows = d.rows, columns = d.columns, elements = rows * columns * d.batch;
  // Its last element serves as a beta of zero, in either pointer mode.
  size_t bytes = (elements + 1) * bytesOf(type);
  // A graph that allocates can't be cloned, so the program's workspace comes first.
  std::shared_ptr<void> scratch(matmul.workspace, [](void *) {});
  if (!scratch || matmul.workspaceBytes < bytes)
    scratch = scratchOn(handle.stream, bytes);
  void *zeroOnDevice = static_cast<char *>(scratch.get()) + elements * bytesOf(type);
  constexpr double zero = 0;
  check(cudaMemsetAsync(zeroOnDevice, 0, bytesOf(type), handle.stream));
  product.beta = isOnHost ? &zero : static_cast<const void *>(zeroOnDevice);
  product.c = {scratch.get(), type, std::max(d.rows, 1), static_cast<long long>(rows * columns)};
  queueProduct(handle, product);

  auto typeOr = [&](int attribute) {
    int given = operation.get<int>(attribute, -1);
    return given < 0 ? d.stored.type : static_cast<cudaDataType>(given);
  };
  View whole = {scratch.get(), type, 1, rows, rows * columns};
  View bias = {operation.get<void *>(CUBLASLT_MATMUL_DESC_BIAS_POINTER),
               typeOr(CUBLASLT_MATMUL_DESC_BIAS_DATA_TYPE), 1, 0,
               operation.get<size_t>(CUBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE)};
  View auxiliary = {operation.get<void *>(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER),
                    typeOr(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE), 1,
                    operation.get<size_t>(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD),
                    operation.get<size_t>(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE)};
  bool usesAuxiliary = (kind & CUBLASLT_EPILOGUE_GELU_AUX & CUBLASLT_EPILOGUE_DGELU) != 0;
  require((bias.data || !(kind & CUBLASLT_EPILOGUE_BIAS)) &&
              (!usesAuxiliary || (auxiliary.data && auxiliary.columnStep >= rows)),
          CUBLAS_STATUS_INVALID_VALUE);
  if (d.batch > 1 && kind >= CUBLASLT_EPILOGUE_DGELU_BGRAD)
    refuse("gradients of a bias in a batch");
  Epilogue epilogue = {
      rows, columns,   static_cast<size_t>(d.batch),     whole,     c.view(), d.view(),
      bias, auxiliary, isOnHost ? nullptr : matmul.beta, betaValue, kind};
  launchOwn("finishProduct", elements, handle.stream, &epilogue);
  if (kind == CUBLASLT_EPILOGUE_DGELU_BGRAD)
    sumRows(handle.stream, {rows, columns, whole, bias});
  if (kind == CUBLASLT_EPILOGUE_BGRADA)
    sumRows(handle.stream, {rows, static_cast<size_t>(a.columns), a.view(), bias});
  if (kind == CUBLASLT_EPILOGUE_BGRADB)
    sumRows(handle.stream,
            {columns, static_cast<size_t>(b.rows), b.view(/*transposes=*/true), bias});
}

} // namespace xvcc::libraries

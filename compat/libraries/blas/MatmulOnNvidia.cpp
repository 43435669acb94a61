// Passes a matmul to NVIDIA's cuBLASLt, with descriptors that have the same attributes.
#include "compat/libraries/blas/AnyScalar.h"
#include "compat/libraries/blas/Matmul.h"

namespace xvcc::libraries {
namespace {

Vendor &library() {
  static auto &nvidias =
      *new Vendor({"libcublasLt.so.12", "libcublasLt.so.13"}, "NVIDIA's cuBLASLt");
  return nvidias;
}

void call(const std::string &name, auto... arguments) {
  int status = library().call("cublasLt" + name, arguments...);
  require(status == 0, status);
}

std::shared_ptr<void> copyOf(const Attributes &attributes, const std::string &kind, auto... first) {
  void *made = nullptr;
  call(kind + "Create", &made, first...);
  std::shared_ptr<void> owner(made, [kind](void *descriptor) {
    library().call("cublasLt" + kind + "Destroy", descriptor);
  });
  for (const auto &[attribute, bytes] : attributes.values)
    call(kind + "SetAttribute", made, attribute, bytes.data(), bytes.size());
  return owner;
}

} // namespace

void queueOnNvidia(const cublasContext &handle, const Matmul &matmul) {
  auto type = matmul.operation.get<cudaDataType>(CUBLASLT_MATMUL_DESC_SCALE_TYPE);
  auto mode = matmul.operation.get<cublasLtPointerMode_t>(CUBLASLT_MATMUL_DESC_POINTER_MODE);
  auto take = [&](bool isOnHost, const void *scalar) {
    return takeScalar(
        {.pointerMode = isOnHost ? CUBLAS_POINTER_MODE_HOST : CUBLAS_POINTER_MODE_DEVICE}, type,
        scalar);
  };
  AnyScalar alpha = take(mode == CUBLASLT_POINTER_MODE_HOST, matmul.alpha);
  AnyScalar beta = take(mode == CUBLASLT_POINTER_MODE_HOST ||
                            mode == CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST,
                        matmul.beta);
  submit(blasApi, handle.stream, [=](void *stream) {
    auto layoutOf = [](const Matmul::Operand &operand) {
      return copyOf(operand.layout, "MatrixLayout", CUDA_R_32F, uint64_t{1}, uint64_t{1},
                    int64_t{1});
    };
    handle.backend->callOnGpu(
        library().function("cublasLtMatmul"), handle, stream,
        copyOf(matmul.operation, "MatmulDesc", CUBLAS_COMPUTE_32F, CUDA_R_32F).get(),
        alpha.address(), matmul.a.data, layoutOf(matmul.a).get(), matmul.b.data,
        layoutOf(matmul.b).get(), beta.address(), matmul.c.data, layoutOf(matmul.c).get(),
        matmul.d.data, layoutOf(matmul.d).get(),
        /*algorithm=*/nullptr, matmul.workspace, matmul.workspaceBytes, stream);
  });
}

} // namespace xvcc::libraries

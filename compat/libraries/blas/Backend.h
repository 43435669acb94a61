// The BLAS behind a handle: OpenBLAS, rocBLAS or NVIDIA's cuBLAS.
#pragma once

#include "compat/libraries/common/Device.h"
#include "compat/libraries/common/Vendor.h"

#include <cublas_v2.h>

namespace xvcc::libraries {

inline constexpr Api blasApi = {
    "cuBLAS",
    {CUBLAS_STATUS_NOT_INITIALIZED, CUBLAS_STATUS_ALLOC_FAILED, CUBLAS_STATUS_EXECUTION_FAILED}};

/// What the program has set on a handle. A call keeps a copy.
struct BlasSettings {
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointerMode = CUBLAS_POINTER_MODE_HOST;
  cublasAtomicsMode_t atomicsMode = CUBLAS_ATOMICS_NOT_ALLOWED;
  cublasMath_t mathMode = CUBLAS_DEFAULT_MATH;
  int multiprocessors = 0;
};

class BlasBackend {
public:
  explicit BlasBackend(Family family);
  BlasBackend(const BlasBackend &) = delete;
  BlasBackend &operator=(const BlasBackend &) = delete;
  ~BlasBackend();

  /// The library's function for a name such as "SgemmBatched_64". On the CPU that is Fortran's, for
  /// one member of the batch, and may be null.
  void *find(std::string_view routine) const;

  template <class... Arguments>
  void callOnGpu(void *function, const BlasSettings &settings, void *nativeStream,
                 Arguments... arguments) {
    std::scoped_lock lock(mutex);
    apply(settings, nativeStream);
    check(reinterpret_cast<int (*)(void *, Arguments...)>(function)(handle, arguments...));
    markLastUse(nativeStream);
  }

  const Family family;

private:
  void apply(const BlasSettings &settings, void *nativeStream);
  void moveTo(void *nativeStream);
  void markLastUse(void *nativeStream);
  void check(int status) const;

  Vendor &library;
  std::mutex mutex;
  void *handle = nullptr;
  std::optional<void *> lastStream;
  /// On AMD, an event after the last call.
  void *lastUse = nullptr;
};

inline cublasStatus_t guardBlas(const std::function<void()> &body) {
  return static_cast<cublasStatus_t>(statusOf(blasApi, body));
}

inline cublasStatus_t withHandle(const void *handle, const std::function<void()> &body) {
  return handle ? guardBlas(body) : CUBLAS_STATUS_NOT_INITIALIZED;
}

/// Whether a leading dimension suits a matrix that has these sizes once it is transformed.
inline bool fits(int64_t leading, int64_t rows, int64_t columns,
                 cublasOperation_t operation = CUBLAS_OP_N) {
  return rows >= 0 && columns >= 0 &&
         leading >= std::max<int64_t>(1, operation == CUBLAS_OP_N ? rows : columns);
}

/// The same for the square matrix on one side of such a one.
inline bool fitsOnSide(int64_t leading, cublasSideMode_t side, int64_t rows, int64_t columns) {
  return fits(leading, side == CUBLAS_SIDE_LEFT ? rows : columns, 0);
}

} // namespace xvcc::libraries

struct cublasContext : xvcc::libraries::BlasSettings {
  explicit cublasContext(std::shared_ptr<xvcc::libraries::BlasBackend> backend)
      : backend(std::move(backend)) {}
  std::shared_ptr<xvcc::libraries::BlasBackend> backend;
};

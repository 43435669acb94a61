#include "compat/libraries/blas/Backend.h"

#include <cctype>

namespace xvcc::libraries {
namespace {

Vendor &libraryFor(Family family) {
  static auto &nvidias = *new Vendor({"libcublas.so.12", "libcublas.so.13"}, "NVIDIA's cuBLAS");
  static auto &amds = *new Vendor({"librocblas.so.5", "librocblas.so.4"}, "ROCm's rocBLAS");
  static auto &cpus = *new Vendor({"libopenblas.so.0"},
                                  "OpenBLAS (Debian's libopenblas0, or conda-forge's libopenblas)");
  return family == Family::Nvidia ? nvidias : family == Family::Amd ? amds : cpus;
}

/// "SgemmBatched" becomes "sgemm_batched".
std::string inSnakeCase(std::string_view name) {
  std::string words;
  for (char letter : name) {
    if (std::isupper(letter) && !words.empty())
      words += '_';
    words += static_cast<char>(std::tolower(letter));
  }
  return words;
}

void checkHip(int error) { require(error == 0, CUBLAS_STATUS_EXECUTION_FAILED); }

} // namespace

BlasBackend::BlasBackend(Family family) : family(family), library(libraryFor(family)) {
  if (family == Family::Cpu)
    library.function("sgemm_");
  else
    onDevice(blasApi, [&] {
      check(library.call(family == Family::Amd ? "rocblas_create_handle" : "cublasCreate_v2",
                         &handle));
    });
}

BlasBackend::~BlasBackend() {
  if (lastUse)
    library.call("hipEventDestroy", lastUse);
  if (handle)
    library.call(family == Family::Amd ? "rocblas_destroy_handle" : "cublasDestroy_v2", handle);
}

void *BlasBackend::find(std::string_view routine) const {
  std::string words = inSnakeCase(routine);
  if (family == Family::Cpu)
    return library.find(words.substr(0, words.find('_')) + "_");
  if (family == Family::Amd)
    return library.function("rocblas_" + words);
  // Where there is a second version, the plain name is that of the API without handles.
  std::string name = "cublas" + std::string(routine);
  void *second =
      library.find(std::string(name).insert(std::min(name.find('_'), name.size()), "_v2"));
  return second ? second : library.function(name);
}

void BlasBackend::moveTo(void *nativeStream) {
  // All calls on a handle of rocBLAS's share one work area, so they must not overlap.
  if (lastUse)
    checkHip(library.call("hipStreamWaitEvent", nativeStream, lastUse, 0));
  check(library.call(family == Family::Amd ? "rocblas_set_stream" : "cublasSetStream_v2", handle,
                     nativeStream));
  lastStream = nativeStream;
}

void BlasBackend::markLastUse(void *nativeStream) {
  if (family != Family::Amd)
    return;
  if (!lastUse)
    checkHip(library.call("hipEventCreateWithFlags", &lastUse, cudaEventDisableTiming));
  checkHip(library.call("hipEventRecord", lastUse, nativeStream));
}

void BlasBackend::apply(const BlasSettings &settings, void *nativeStream) {
  bool isAmds = family == Family::Amd;
  if (lastStream != nativeStream)
    moveTo(nativeStream);
  check(library.call(isAmds ? "rocblas_set_pointer_mode" : "cublasSetPointerMode_v2", handle,
                     settings.pointerMode));
  check(library.call(isAmds ? "rocblas_set_atomics_mode" : "cublasSetAtomicsMode", handle,
                     settings.atomicsMode));
  if (!isAmds)
    check(library.call("cublasSetMathMode", handle, settings.mathMode));
}

void BlasBackend::check(int status) const {
  enum {
    NotImplemented = 2,
    InvalidPointer,
    InvalidSize,
    MemoryError,
    DoneSlowly = 7,
    InvalidValue = 11
  };
  if (family == Family::Amd && status == DoneSlowly)
    return;
  require(status == 0, family == Family::Nvidia   ? status
                       : status == NotImplemented ? CUBLAS_STATUS_NOT_SUPPORTED
                       : status == MemoryError    ? CUBLAS_STATUS_ALLOC_FAILED
                       : status == InvalidPointer || status == InvalidSize || status == InvalidValue
                           ? CUBLAS_STATUS_INVALID_VALUE
                           : CUBLAS_STATUS_EXECUTION_FAILED);
}

} // namespace xvcc::libraries

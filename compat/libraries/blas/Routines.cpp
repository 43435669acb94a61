// Defines the rows of xvcc_blas.def.
#include "compat/libraries/blas/Extensions.h"
#include "compat/libraries/blas/Extreme.h"
#include "compat/libraries/blas/Norm.h"

using namespace xvcc;
using namespace xvcc::libraries;

namespace {

enum class OnCpu { Fortran, Geam, Dgmm, Trmm, Syr2, Scal };

constexpr OnCpu wayFor(std::string_view name) {
  using enum OnCpu;
  return name.ends_with("geam")               ? Geam
         : name.ends_with("dgmm")             ? Dgmm
         : name.ends_with("trmm")             ? Trmm
         : name.ends_with("scal")             ? Scal
         : name == "Csyr2" || name == "Zsyr2" ? Syr2
                                              : Fortran;
}

template <OnCpu way, class Last> void runOne(void *function, Last last, auto... arguments) {
  if constexpr (way == OnCpu::Geam)
    geam(function, arguments...);
  else if constexpr (way == OnCpu::Dgmm)
    dgmm(function, arguments...);
  else if constexpr (way == OnCpu::Trmm)
    trmm(function, arguments...);
  else if constexpr (way == OnCpu::Scal)
    scal(function, arguments...);
  else if constexpr (way == OnCpu::Syr2)
    syr2(function, arguments...);
  else if constexpr (requires { []<class T>(Returned<T>) {}(last); })
    *last.pointer =
        callFortran<std::remove_pointer_t<decltype(last.pointer)>>(function, arguments...);
  else
    callFortran(function, arguments...);
}

/// Returns whether the host must wait for the routine.
bool takeFromHost(auto &) { return false; }
template <class T> bool takeFromHost(InMode<T> &) { return true; }
template <class T> bool takeFromHost(Returned<T> &) { return true; }
template <class T> bool takeFromHost(Scalar<T> &scalar) {
  scalar.copy = *scalar.pointer;
  return false;
}

int64_t membersOf(auto) { return 1; }
template <class Size> int64_t membersOf(Batch<Size> batch) { return batch.count; }

/// The work of a call, for `submit`.
template <OnCpu way, class... Arguments>
std::function<void(void *)> workOf(const cublasContext &handle, const char *name,
                                   Arguments... arguments) {
  void *function = handle.backend->find(name);
  if (handle.backend->family != Family::Cpu)
    return [=](void *stream) {
      auto call = [&](const auto &...given) {
        std::apply(
            [&](auto... each) { handle.backend->callOnGpu(function, handle, stream, each...); },
            std::tuple_cat(forGpu(handle.backend->family, given)...));
      };
      if (handle.backend->family != Family::Amd || !(splitsBatch(arguments) || ...))
        return call(arguments...);
      auto last = std::get<sizeof...(arguments) - 1>(std::tie(arguments...));
      for (int64_t member = 0; member < membersOf(last); ++member)
        call(forMember(member, arguments)...);
    };
  if (!function && way == OnCpu::Fortran)
    throw Failure{CUBLAS_STATUS_NOT_SUPPORTED,
                  std::string("this OpenBLAS lacks what cublas") + name + " needs"};
  (
      [&] {
        if constexpr (std::is_integral_v<Arguments>)
          narrowed(arguments);
      }(),
      ...);
  return [=](void *) {
    auto last = std::get<sizeof...(arguments) - 1>(std::tie(arguments...));
    for (int64_t member = 0; member < membersOf(last); ++member)
      std::apply([&](auto... each) { runOne<way>(function, last, each...); },
                 std::tuple_cat(forCpu(member, arguments)...));
  };
}

/// Only in `geam` does a beta of zero spare an array.
template <OnCpu way> bool readsNull(const auto &...arguments) {
  int scalars = 0;
  auto sparesArrays = [&](const auto &argument) {
    if constexpr (requires { argument.copy; })
      if (++scalars > 1 && way != OnCpu::Geam)
        return false;
    return isZero(argument);
  };
  return (isNull(arguments) || ...) && !(sparesArrays(arguments) || ...);
}

template <class T> constexpr cudaDataType dataTypeOf() {
  if constexpr (std::is_floating_point_v<T>)
    return sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F;
  else
    return sizeof(T) == 8 ? CUDA_C_32F : CUDA_C_64F;
}

template <class T, class Real>
void measure(const cublasContext &handle, int64_t count, const T *vector, int64_t increment,
             Returned<Real> result) {
  queueNorm(handle.stream, handle.pointerMode == CUBLAS_POINTER_MODE_HOST, count, vector,
            dataTypeOf<T>(), increment, result.pointer);
}

template <class T, class Index>
void findExtreme(const cublasContext &handle, bool isSmallest, int64_t count, const T *vector,
                 int64_t increment, Returned<Index> result) {
  Extreme extreme{};
  extreme.data = vector;
  extreme.type = dataTypeOf<T>();
  extreme.count = increment > 0 ? std::max<int64_t>(count, 0) : 0;
  extreme.increment = increment;
  extreme.isSmallest = isSmallest;
  extreme.result = result.pointer;
  extreme.resultBytes = sizeof(Index);
  require(vector || extreme.count == 0, CUBLAS_STATUS_INVALID_VALUE);
  queueExtreme(handle.stream, handle.pointerMode == CUBLAS_POINTER_MODE_HOST, extreme);
}

/// The routines for which some back end needs xvcc's own kernels.
enum class Own { None, Norm, Largest, Smallest };

constexpr Own ownFor(std::string_view name) {
  return name.ends_with("nrm2")   ? Own::Norm
         : name.ends_with("amax") ? Own::Largest
         : name.ends_with("amin") ? Own::Smallest
                                  : Own::None;
}

template <OnCpu way, Own own>
cublasStatus_t run(cublasHandle_t handle, const char *name, bool haveValidSizes,
                   auto... arguments) {
  return withHandle(handle, [&] {
    require(haveValidSizes && (isValid(arguments) && ...), CUBLAS_STATUS_INVALID_VALUE);
    if constexpr (own == Own::Norm)
      if (handle->backend->family == Family::Amd)
        return measure(*handle, arguments...);
    if constexpr (own == Own::Largest || own == Own::Smallest)
      if (handle->backend->family != Family::Nvidia)
        return findExtreme(*handle, own == Own::Smallest, arguments...);
    bool waits =
        handle->pointerMode == CUBLAS_POINTER_MODE_HOST && (int{takeFromHost(arguments)} + ...) > 0;
    require(handle->backend->family != Family::Cpu || !readsNull<way>(arguments...),
            CUBLAS_STATUS_INVALID_VALUE);
    submit(blasApi, handle->stream, workOf<way>(*handle, name, arguments...));
    if (waits)
      check(cudaStreamSynchronize(handle->stream));
  });
}

} // namespace

#define XVCC_LIST(...) __VA_ARGS__
#define XVCC_DEFINE(name, suffix, parameters, arguments, isValid)                                  \
  cublasStatus_t cublas##name##suffix parameters {                                                 \
    return run<wayFor(#name), ownFor(#name)>(handle, #name #suffix, isValid, XVCC_LIST arguments); \
  }
#define XVCC_ROW(...) XVCC_DEFINE(__VA_ARGS__)
#define XVCC_BLAS(name, ...) XVCC_ROW(name, XVCC_SUFFIX, __VA_ARGS__)
#define XVCC_BLAS_EXTENSION XVCC_BLAS

#include <xvcc_blas_sizes.def>

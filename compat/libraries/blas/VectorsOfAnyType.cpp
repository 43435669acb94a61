// The routines of level 1 that end in Ex.
#include "compat/libraries/blas/AnyScalar.h"
#include "compat/libraries/blas/Norm.h"
#include "compat/libraries/blas/Widened.h"

using namespace xvcc;
using namespace xvcc::libraries;

namespace {

/// A vector as Fortran gets it: its own memory, or floats in place of short ones.
class Vector {
public:
  Vector(const void *data, cudaDataType type, int count, int increment)
      : given{data, type, std::abs(increment)}, increment(increment) {
    if (!isShortFloat(type))
      return;
    floats = widened<float>(given, 1, std::max(count, 0));
    this->increment = increment < 0 ? -1 : 1;
  }

  const void *data() const { return isShortFloat(given.type) ? floats.data() : given.data; }
  void writeBack() const { narrowInto(given, 1, floats); }

  Matrices given;
  int increment;

private:
  std::vector<float> floats;
};

/// Of the Fortran routine for vectors of that type.
std::string letterOf(cudaDataType type) {
  return type == CUDA_R_64F ? "D" : type == CUDA_C_32F ? "C" : type == CUDA_C_64F ? "Z" : "S";
}

bool holdsFloats(cudaDataType type) { return bytesOf(type) > 1 && type != CUDA_R_32I; }
cudaDataType widenedType(cudaDataType type) { return isShortFloat(type) ? CUDA_R_32F : type; }

void giveResult(void *result, cudaDataType type, void *function, auto... arguments) {
  if (type == CUDA_C_64F)
    *static_cast<cuDoubleComplex *>(result) = callFortran<cuDoubleComplex>(function, arguments...);
  else if (type == CUDA_C_32F)
    *static_cast<cuComplex *>(result) = callFortran<cuComplex>(function, arguments...);
  else if (type == CUDA_R_64F)
    store(type, result, 0, callFortran<double>(function, arguments...));
  else
    store(type, result, 0, callFortran<float>(function, arguments...));
}

/// `name` and `arguments` are for a GPU's library.
void run(const cublasContext &handle, cudaDataType type, bool haveKnownTypes,
         const std::function<void(const BlasBackend &)> &onCpu, const char *name,
         auto... arguments) {
  Family family = handle.backend->family;
  require(family == Family::Nvidia || (haveKnownTypes && holdsFloats(type)),
          CUBLAS_STATUS_NOT_SUPPORTED);
  submit(blasApi, handle.stream, [=](void *stream) {
    auto form = [&]<class T>(const T &argument) {
      if constexpr (std::is_same_v<T, cudaDataType>)
        return family == Family::Amd ? forRocblas(argument) : argument;
      else
        return std::get<0>(forGpu(family, argument));
    };
    if (family == Family::Cpu)
      onCpu(*handle.backend);
    else
      handle.backend->callOnGpu(handle.backend->find(name), handle, stream, form(arguments)...);
  });
}

void awaitResult(const cublasContext &handle) {
  if (handle.pointerMode == CUBLAS_POINTER_MODE_HOST)
    check(cudaStreamSynchronize(handle.stream));
}

cublasStatus_t dot(bool conjugates, cublasHandle_t handle, int n, const void *x, cudaDataType xType,
                   int incx, const void *y, cudaDataType yType, int incy, void *result,
                   cudaDataType resultType, cudaDataType computeType) {
  return withHandle(handle, [&] {
    std::string name = letterOf(xType) + (realTypeOf(xType) == xType ? "dot"
                                          : conjugates               ? "dotc"
                                                                     : "dotu");
    auto onCpu = [=](const BlasBackend &backend) {
      Vector left(x, xType, n, incx), right(y, yType, n, incy);
      giveResult(result, resultType, backend.find(name), n, left.data(), left.increment,
                 right.data(), right.increment);
    };
    run(*handle, xType, yType == xType && resultType == xType && computeType == widenedType(xType),
        onCpu, conjugates ? "DotcEx" : "DotEx", n, x, xType, incx, y, yType, incy, result,
        resultType, computeType);
    awaitResult(*handle);
  });
}

} // namespace

cublasStatus_t cublasAxpyEx(cublasHandle_t handle, int n, const void *alpha, cudaDataType alphaType,
                            const void *x, cudaDataType xType, int incx, void *y,
                            cudaDataType yType, int incy, cudaDataType computeType) {
  return withHandle(handle, [&] {
    AnyScalar scale = takeScalar(*handle, alphaType, alpha);
    auto onCpu = [=](const BlasBackend &backend) {
      Vector from(x, xType, n, incx), to(y, yType, n, incy);
      callFortran(backend.find(letterOf(xType) + "axpy"), n, scale.address(), from.data(),
                  from.increment, to.data(), to.increment);
      to.writeBack();
    };
    run(*handle, xType,
        yType == xType && alphaType == computeType && computeType == widenedType(xType), onCpu,
        "AxpyEx", n, scale, alphaType, x, xType, incx, y, yType, incy, computeType);
  });
}

cublasStatus_t cublasScalEx(cublasHandle_t handle, int n, const void *alpha, cudaDataType alphaType,
                            void *x, cudaDataType xType, int incx, cudaDataType computeType) {
  return withHandle(handle, [&] {
    AnyScalar scale = takeScalar(*handle, alphaType, alpha);
    auto onCpu = [=](const BlasBackend &backend) {
      Vector values(x, xType, incx > 0 ? n : 0, incx);
      callFortran(backend.find(letterOf(xType) + "scal"), incx > 0 ? n : 0, scale.address(),
                  values.data(), values.increment);
      values.writeBack();
    };
    run(*handle, xType, alphaType == computeType && computeType == widenedType(xType), onCpu,
        "ScalEx", n, scale, alphaType, x, xType, incx, computeType);
  });
}

cublasStatus_t cublasDotEx(cublasHandle_t handle, int n, const void *x, cudaDataType xType,
                           int incx, const void *y, cudaDataType yType, int incy, void *result,
                           cudaDataType resultType, cudaDataType computeType) {
  return dot(/*conjugates=*/false, handle, n, x, xType, incx, y, yType, incy, result, resultType,
             computeType);
}

cublasStatus_t cublasDotcEx(cublasHandle_t handle, int n, const void *x, cudaDataType xType,
                            int incx, const void *y, cudaDataType yType, int incy, void *result,
                            cudaDataType resultType, cudaDataType computeType) {
  return dot(/*conjugates=*/true, handle, n, x, xType, incx, y, yType, incy, result, resultType,
             computeType);
}

cublasStatus_t cublasNrm2Ex(cublasHandle_t handle, int n, const void *x, cudaDataType xType,
                            int incx, void *result, cudaDataType resultType,
                            cudaDataType computeType) {
  return withHandle(handle, [&] {
    bool haveKnownTypes = resultType == realTypeOf(xType) && computeType == widenedType(resultType);
    if (handle->backend->family == Family::Amd && haveKnownTypes && holdsFloats(xType))
      return queueNorm(handle->stream, handle->pointerMode == CUBLAS_POINTER_MODE_HOST, n, x, xType,
                       incx, result);
    std::string name = xType == CUDA_C_32F   ? "Scnrm2"
                       : xType == CUDA_C_64F ? "Dznrm2"
                                             : letterOf(xType) + "nrm2";
    auto onCpu = [=](const BlasBackend &backend) {
      Vector values(x, xType, n, incx);
      giveResult(result, resultType, backend.find(name), incx > 0 ? n : 0, values.data(),
                 values.increment);
    };
    run(*handle, xType, haveKnownTypes, onCpu, "Nrm2Ex", n, x, xType, incx, result, resultType,
        computeType);
    awaitResult(*handle);
  });
}

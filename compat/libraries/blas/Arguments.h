// The three libraries take the same arguments in the same order, each in its own form. Here each
// kind of argument gives that form, as a tuple.
#pragma once

#include "compat/libraries/blas/Backend.h"

#include <tuple>

namespace xvcc::libraries {

/// On the host or on the device, by the pointer mode. One on the host is read at the call.
template <class T> struct Scalar {
  const T *pointer;
  std::optional<T> copy = {};
  const T *address() const { return copy ? &*copy : pointer; }
};

/// The same for values that the routine writes, or more than one. The host waits for the routine.
template <class T> struct InMode {
  T *pointer;
};

/// The same for what Fortran's function returns.
template <class T> struct Returned {
  T *pointer;
};

/// A batch, and the two ways to give its matrices.
template <class Size> struct Batch {
  Size count;
};
template <class T> struct Each {
  T *const *pointers;
};
template <class T, class Size> struct Strided {
  T *first;
  Size leading;
  long long stride;
};

// ---- Checks ----

inline bool isValid(const auto &) { return true; }
inline bool isValid(cublasOperation_t value) { return static_cast<unsigned>(value) <= CUBLAS_OP_C; }
inline bool isValid(cublasFillMode_t value) {
  return static_cast<unsigned>(value) <= CUBLAS_FILL_MODE_UPPER;
}
inline bool isValid(cublasSideMode_t value) {
  return static_cast<unsigned>(value) <= CUBLAS_SIDE_RIGHT;
}
inline bool isValid(cublasDiagType_t value) {
  return static_cast<unsigned>(value) <= CUBLAS_DIAG_UNIT;
}
template <class T> bool isValid(const Scalar<T> &scalar) { return scalar.pointer != nullptr; }
template <class T> bool isValid(const Returned<T> &result) { return result.pointer != nullptr; }
template <class Size> bool isValid(const Batch<Size> &batch) { return batch.count >= 0; }

inline bool isNull(const auto &) { return false; }
template <class T> bool isNull(T *array) { return !array; }
template <class T> bool isNull(const Each<T> &each) { return !each.pointers; }
template <class T, class Size> bool isNull(const Strided<T, Size> &all) { return !all.first; }

/// A size or a scale that is zero, or may be, leaves some array unread.
inline bool isZero(const auto &) { return false; }
inline bool isZero(const std::integral auto &size) { return size <= 0; }
template <class Size> bool isZero(const Batch<Size> &batch) { return batch.count == 0; }
template <class T> bool isZero(const Scalar<T> &scalar) {
  if constexpr (std::is_arithmetic_v<T>)
    return !scalar.copy || *scalar.copy == 0;
  else
    return !scalar.copy || (scalar.copy->x == 0 && scalar.copy->y == 0);
}

// ---- For a GPU's library ----

inline auto forGpu(Family, auto value) { return std::tuple(value); }
inline auto forGpu(Family family, cublasOperation_t value) {
  return std::tuple(family == Family::Amd ? 111 + value : +value);
}
inline auto forGpu(Family family, cublasFillMode_t value) {
  return std::tuple(family == Family::Amd ? 122 - value : +value);
}
inline auto forGpu(Family family, cublasDiagType_t value) {
  return std::tuple(family == Family::Amd ? 131 + value : +value);
}
inline auto forGpu(Family family, cublasSideMode_t value) {
  return std::tuple(family == Family::Amd ? 141 + value : +value);
}
template <class T> auto forGpu(Family, const Scalar<T> &scalar) {
  return std::tuple(scalar.address());
}
template <class T> auto forGpu(Family, InMode<T> values) { return std::tuple(values.pointer); }
template <class T> auto forGpu(Family, Returned<T> result) { return std::tuple(result.pointer); }
template <class Size> auto forGpu(Family, Batch<Size> batch) { return std::tuple(batch.count); }
template <class T> auto forGpu(Family, Each<T> each) { return std::tuple(each.pointers); }
template <class T, class Size> auto forGpu(Family, Strided<T, Size> all) {
  return std::tuple(all.first, all.leading, all.stride);
}

/// rocBLAS's products keep only 32 bits of a stride, without a sign. A batch with any other is run
/// member by member.
inline bool suitsRocblas(long long stride) { return stride == static_cast<uint32_t>(stride); }

inline bool splitsBatch(const auto &) { return false; }
template <class T, class Size> bool splitsBatch(const Strided<T, Size> &all) {
  return !suitsRocblas(all.stride);
}

inline auto forMember(int64_t, auto value) { return value; }
template <class Size> auto forMember(int64_t, Batch<Size>) { return Batch<Size>{1}; }
template <class T, class Size> auto forMember(int64_t member, Strided<T, Size> all) {
  return Strided<T, Size>{all.first + member * all.stride, all.leading, 0};
}

// ---- For Fortran, and one member of the batch ----

inline int narrowed(int64_t size) {
  if (size != static_cast<int>(size))
    throw Failure{CUBLAS_STATUS_NOT_SUPPORTED,
                  "on the CPU, sizes and increments must be below 2^31"};
  return static_cast<int>(size);
}

template <class T> auto forCpu(int64_t, T *array) { return std::tuple(array); }
inline auto forCpu(int64_t, std::integral auto size) { return std::tuple(narrowed(size)); }
inline auto forCpu(int64_t, cublasOperation_t value) { return std::tuple("NTC"[value]); }
inline auto forCpu(int64_t, cublasFillMode_t value) { return std::tuple("LU"[value]); }
inline auto forCpu(int64_t, cublasDiagType_t value) { return std::tuple("NU"[value]); }
inline auto forCpu(int64_t, cublasSideMode_t value) { return std::tuple("LR"[value]); }
template <class T> auto forCpu(int64_t, const Scalar<T> &scalar) {
  return std::tuple(scalar.address());
}
template <class T> auto forCpu(int64_t, InMode<T> values) { return std::tuple(values.pointer); }
template <class T> auto forCpu(int64_t, Returned<T>) { return std::tuple(); }
template <class Size> auto forCpu(int64_t, Batch<Size>) { return std::tuple(); }
template <class T> auto forCpu(int64_t member, Each<T> each) {
  return std::tuple(each.pointers[member]);
}
template <class T, class Size> auto forCpu(int64_t member, Strided<T, Size> all) {
  return std::tuple(all.first + member * all.stride, narrowed(all.leading));
}

/// Fortran takes everything by its address.
template <class Result = void, class... Arguments>
Result callFortran(void *function, Arguments... arguments) {
  auto addressOf = [](auto &argument) -> const void * {
    if constexpr (std::is_pointer_v<std::remove_reference_t<decltype(argument)>>)
      return argument;
    else
      return &argument;
  };
  return reinterpret_cast<Result (*)(decltype(addressOf(arguments))...)>(function)(
      addressOf(arguments)...);
}

} // namespace xvcc::libraries

#include "Device.h"
#include "Functions.h"

#define UNARY_KERNEL(name, T)                                                                      \
  extern "C" DEVICE T __ocml_##name##_##T(T);                                                      \
  KERNEL name##_##T(const T *inputs, T *results) {                                                 \
    results[globalThread()] = __ocml_##name##_##T(inputs[2 * globalThread()]);                     \
  }
#define BINARY_KERNEL(name, T)                                                                     \
  extern "C" DEVICE T __ocml_##name##_##T(T, T);                                                   \
  KERNEL name##_##T(const T *inputs, T *results) {                                                 \
    const T *pair = inputs + 2 * globalThread();                                                   \
    results[globalThread()] = __ocml_##name##_##T(pair[0], pair[1]);                               \
  }
#define UNARY(name, ...) UNARY_KERNEL(name, f16) UNARY_KERNEL(name, f32) UNARY_KERNEL(name, f64)
#define BINARY(name, ...) BINARY_KERNEL(name, f16) BINARY_KERNEL(name, f32) BINARY_KERNEL(name, f64)
UNARY_FUNCTIONS(UNARY)
BINARY_FUNCTIONS(BINARY)

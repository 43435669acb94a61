// flags: -Xarch_device -ffast-math
// targets: nvidia cpu
// needs: ftz(off) reproducible(off)
//
// Under -ffast-math every function but fdividef has its default bits, for finite arguments with a
// finite result.
#include "check.cuh"

constexpr int kInputs = 1 << 12;

/// Makes the arguments of one call, and receives what it returns through pointers.
struct Call {
  uint64_t random;
  uint64_t outputs[3] = {};
  int pointers = 0;
  float floats[3];
  double doubles[3];

  __device__ uint64_t next() {
    random = (random ^ (random >> 29)) * 0xbf58476d1ce4e5b9 + 0x9e3779b97f4a7c15;
    return random ^ (random >> 32);
  }

  /// Any finite value, an ordinary one, a small multiple of a half, or a zero or a denormal.
  template <class T> __device__ __noinline__ T real() {
    constexpr int digits = sizeof(T) == 4 ? 23 : 52;
    constexpr uint64_t bias = sizeof(T) == 4 ? 127 : 1023;
    uint64_t choice = next();
    uint64_t fraction = next() >> (64 - digits);
    uint64_t exponent = bias - 6 + next() % 13;
    if (choice % 8 < 2) {
      exponent = next() % (2 * bias + 1);
    } else if (choice % 8 == 2) {
      fraction = fraction >> (digits - 2) << (digits - 2);
    } else if (choice % 8 == 3) {
      exponent = 0;
      fraction *= next() % 2;
    }
    return from_bits<T>((choice >> 63) << (8 * sizeof(T) - 1) | exponent << digits | fraction);
  }

  template <class T> __device__ T argument(bool takesArray) {
    if constexpr (std::is_floating_point_v<T>) {
      return real<T>();
    } else if constexpr (std::is_integral_v<T>) {
      return takesArray ? 3 : T(next() % 40) - 8;
    } else if constexpr (std::is_same_v<T, const float *>) {
      for (float &value : floats)
        value = real<float>();
      return floats;
    } else if constexpr (std::is_same_v<T, const double *>) {
      for (double &value : doubles)
        value = real<double>();
      return doubles;
    } else {
      return reinterpret_cast<T>(&outputs[++pointers]);
    }
  }
};

struct Outcome {
  uint64_t standard[3], fast[3];
};

template <class Function, class Result, class... Parameters>
__global__ void callBothWays(Outcome *outcomes) {
  unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  Call call{index + 1ULL};
  constexpr bool takesArray = (std::is_const_v<std::remove_pointer_t<Parameters>> || ...);
  [&](Parameters... arguments) {
    auto run = [&](auto function, uint64_t *outputs) {
      if constexpr (std::is_void_v<Result>)
        function(arguments...);
      else
        call.outputs[0] = to_bits(function(arguments...));
      for (int output = 0; output < 3; ++output)
        outputs[output] = call.outputs[output];
    };
    run(typename Function::Standard(), outcomes[index].standard);
    run(typename Function::Fast(), outcomes[index].fast);
  }(call.argument<Parameters>(takesArray)...);
}

template <class T> bool isFinite(uint64_t bits) {
  if constexpr (std::is_floating_point_v<T>)
    return std::isfinite(from_bits<T>(bits));
  return true;
}

template <class Function, class Result, class... Parameters>
void check(const char *name, Result (*)(Parameters...)) {
  if constexpr (((std::is_floating_point_v<std::remove_pointer_t<Parameters>> || ...) ||
                 std::is_floating_point_v<Result>) &&
                !(std::is_same_v<Parameters, const char *> || ...)) {
    if (std::strcmp(name, "fdividef") == 0)
      return;
    Buffer<Outcome> buffer(kInputs);
    callBothWays<Function, Result, Parameters...><<<kInputs / 64, 64>>>(buffer.ptr);
    int compared = 0;
    for (const Outcome &outcome : buffer.read()) {
      if (!isFinite<Result>(outcome.standard[0]))
        continue;
      ++compared;
      for (int output = 0; output < 3; ++output)
        expect_equal(name, outcome.fast[output], outcome.standard[output]);
    }
    expect_equal(name, compared > kInputs / 16, true);
  }
}

#define XVCC_MATH_FUNCTION(name, Result, parameters, ...)                                          \
  struct Function_##name {                                                                         \
    struct Fast {                                                                                  \
      template <class... T> __device__ auto operator()(T... x) { return name(x...); }              \
    };                                                                                             \
    struct Standard {                                                                              \
      _Pragma("xvcc fp precise") template <class... T> __device__ auto operator()(T... x) {        \
        return name(x...);                                                                         \
      }                                                                                            \
    };                                                                                             \
  };
#include "../../../mathlib/functions.def"

int main() {
#define XVCC_MATH_FUNCTION(name, Result, parameters, ...)                                          \
  check<Function_##name>(#name, static_cast<Result(*) parameters>(nullptr));
#include "../../../mathlib/functions.def"
  return finish();
}

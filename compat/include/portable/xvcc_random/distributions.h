// Uniform reals in (0, 1], and normal ones by Box and Muller's method.
#pragma once

#define CURAND_2POW32_INV (1.F / 4294967296.F)
#define CURAND_2POW32_INV_DOUBLE (1. / 4294967296.)
#define CURAND_2PI 6.2831855F

static constexpr double __fullTurn = 6.283185307179586;

// ---- From bits ----

// Each product here is exact, so it makes no difference whether it is fused.
__XVCC_RANDOM float _curand_uniform(unsigned __word) {
  return (float)__word * (1.F / 4294967296.F) + 0.5F / 4294967296.F;
}
__XVCC_RANDOM double _curand_uniform_double(unsigned __word) { return (__word + 1.) / 4294967296.; }
__XVCC_RANDOM double _curand_uniform_double_hq(unsigned __low, unsigned __high) {
  return (double)(__low ^ (unsigned long long)__high << 21) * (1. / 9007199254740992.) +
         0.5 / 9007199254740992.;
}

__XVCC_RANDOM float2 __boxMuller(float __uniform, float __angle) {
  float __radius = sqrtf(-2 * logf(__uniform));
#ifdef __CUDA_ARCH__
  return make_float2(__sinf(__angle) * __radius, __cosf(__angle) * __radius);
#else
  return make_float2(sinf(__angle) * __radius, cosf(__angle) * __radius);
#endif
}

__XVCC_RANDOM double2 __boxMuller(double __uniform, double __turns) {
  double __radius = sqrt(-2 * log(__uniform));
#ifdef __CUDA_ARCH__
  return make_double2(sinpi(2 * __turns) * __radius, cospi(2 * __turns) * __radius);
#else
  return make_double2(sin(__fullTurn * __turns) * __radius, cos(__fullTurn * __turns) * __radius);
#endif
}

__XVCC_RANDOM float2 _curand_box_muller(unsigned __first, unsigned __second) {
  const float __step = (float)(__fullTurn / 4294967296.);
  return __boxMuller(_curand_uniform(__first), (float)__second * __step + __step / 2);
}

// ---- Uniform ----

template <class _State> __XVCC_RANDOM float curand_uniform(_State *__state) {
  return _curand_uniform(curand(__state));
}

template <class _State> __XVCC_RANDOM double __uniform53(_State *__state) {
  unsigned __low = curand(__state);
  return _curand_uniform_double_hq(__low, curand(__state));
}

__XVCC_RANDOM double curand_uniform_double(curandStateXORWOW_t *__state) {
  return __uniform53(__state);
}
__XVCC_RANDOM double curand_uniform_double(curandStatePhilox4_32_10_t *__state) {
  return _curand_uniform_double(curand(__state));
}
__XVCC_RANDOM double curand_uniform_double(curandStateMRG32k3a_t *__state) {
  return curand_MRG32k3a(__state) * (1. / __mrgFirstPrime);
}
__XVCC_RANDOM float curand_uniform(curandStateMRG32k3a_t *__state) {
  return (float)curand_uniform_double(__state);
}

// ---- Normal ----

template <class _State> __XVCC_RANDOM float2 curand_normal2(_State *__state) {
  unsigned __first = curand(__state);
  return _curand_box_muller(__first, curand(__state));
}

template <class _State> __XVCC_RANDOM double2 curand_normal2_double(_State *__state) {
  double __first = __uniform53(__state);
  return __boxMuller(__first, __uniform53(__state));
}

__XVCC_RANDOM float2 curand_normal2(curandStateMRG32k3a_t *__state) {
  float __first = curand_uniform(__state);
  return __boxMuller(__first, curand_uniform(__state) * (float)__fullTurn);
}

__XVCC_RANDOM double2 curand_normal2_double(curandStateMRG32k3a_t *__state) {
  double __first = curand_uniform_double(__state);
  return __boxMuller(__first, curand_uniform_double(__state));
}

// A state keeps the second number of a pair for the next call, if that is of the same kind. As in
// cuRAND, a log-normal one keeps the parameters of the first call.
enum { __holdsNormal = 1, __holdsLogNormal };

#define __XVCC_NORMALS(_double, _Real, _Pair, exp)                                                 \
  template <class _State>                                                                          \
  __XVCC_RANDOM _Real __nextNormal##_double(_State *__state, int __kind, _Real __mean,             \
                                            _Real __deviation) {                                   \
    if (__state->boxmuller_flag##_double == __kind) {                                              \
      __state->boxmuller_flag##_double = 0;                                                        \
      return __state->boxmuller_extra##_double;                                                    \
    }                                                                                              \
    _Pair __pair = curand_normal2##_double(__state);                                               \
    if (__kind == __holdsLogNormal)                                                                \
      __pair = make_##_Pair(exp(__mean + __deviation * __pair.x),                                  \
                            exp(__mean + __deviation * __pair.y));                                 \
    __state->boxmuller_flag##_double = __kind;                                                     \
    __state->boxmuller_extra##_double = __pair.y;                                                  \
    return __pair.x;                                                                               \
  }                                                                                                \
  template <class _State> __XVCC_RANDOM _Real curand_normal##_double(_State *__state) {            \
    return __nextNormal##_double(__state, __holdsNormal, 0, 1);                                    \
  }                                                                                                \
  template <class _State>                                                                          \
  __XVCC_RANDOM _Real curand_log_normal##_double(_State *__state, _Real __mean,                    \
                                                 _Real __deviation) {                              \
    return __nextNormal##_double(__state, __holdsLogNormal, __mean, __deviation);                  \
  }                                                                                                \
  template <class _State>                                                                          \
  __XVCC_RANDOM _Pair curand_log_normal2##_double(_State *__state, _Real __mean,                   \
                                                  _Real __deviation) {                             \
    _Pair __pair = curand_normal2##_double(__state);                                               \
    return make_##_Pair(exp(__mean + __deviation * __pair.x),                                      \
                        exp(__mean + __deviation * __pair.y));                                     \
  }
__XVCC_NORMALS(, float, float2, expf)
__XVCC_NORMALS(_double, double, double2, exp)
#undef __XVCC_NORMALS

// ---- Philox's forms for several numbers ----

__XVCC_RANDOM float4 curand_uniform4(curandStatePhilox4_32_10_t *__state) {
  uint4 __words = curand4(__state);
  return make_float4(_curand_uniform(__words.x), _curand_uniform(__words.y),
                     _curand_uniform(__words.z), _curand_uniform(__words.w));
}

__XVCC_RANDOM double2 curand_uniform2_double(curandStatePhilox4_32_10_t *__state) {
  uint4 __words = curand4(__state);
  return make_double2(_curand_uniform_double_hq(__words.x, __words.y),
                      _curand_uniform_double_hq(__words.z, __words.w));
}

#define __XVCC_TWO_PAIRS(_Real, name, pair, ...)                                                   \
  __XVCC_RANDOM _Real##4 name(curandStatePhilox4_32_10_t *__state, ##__VA_ARGS__) {                \
    _Real##2 __first = pair, __second = pair;                                                      \
    return make_##_Real##4(__first.x, __first.y, __second.x, __second.y);                          \
  }
__XVCC_TWO_PAIRS(double, curand_uniform4_double, curand_uniform2_double(__state))
__XVCC_TWO_PAIRS(float, curand_normal4, curand_normal2(__state))
__XVCC_TWO_PAIRS(double, curand_normal4_double, curand_normal2_double(__state))
__XVCC_TWO_PAIRS(float, curand_log_normal4, curand_log_normal2(__state, __mean, __deviation),
                 float __mean, float __deviation)
__XVCC_TWO_PAIRS(double, curand_log_normal4_double,
                 curand_log_normal2_double(__state, __mean, __deviation), double __mean,
                 double __deviation)
#undef __XVCC_TWO_PAIRS

// Poisson's distribution. For a mean from 64 to 4,000 the numbers are not cuRAND's.
#pragma once

/// Knuth's method: how many uniforms it takes until their product is small.
template <class _State> __XVCC_RANDOM unsigned __poissonByProducts(_State *__state, float __mean) {
  unsigned __count = 0;
  for (float __product = expf(__mean); (__product *= curand_uniform(__state)) > 1;)
    ++__count;
  return __count;
}

/// Hörmann's transformed rejection (PTRS, 1993).
template <class _State>
__XVCC_RANDOM unsigned __poissonByRejection(_State *__state, double __mean) {
  double __b = 0.931 + 2.53 * sqrt(__mean), __a = -0.059 + 0.02483 * __b;
  while (true) {
    double __u = curand_uniform_double(__state) - 0.5, __v = curand_uniform_double(__state),
           __edge = 0.5 - fabs(__u);
    if (__edge < 0.013 && __v > __edge)
      continue;
    double __count = floor((2 * __a / __edge + __b) * __u + __mean + 0.43);
    if (__edge >= 0.07 && __v <= 0.9277 - 3.6224 / (__b - 2))
      return (unsigned)__count;
    double __height = __v * (1.1239 + 1.1328 / (__b - 3.4)) / (__a / (__edge * __edge) + __b);
    if (__count >= 0 && log(__height) <= __count * log(__mean) - __mean - lgamma(__count + 1))
      return (unsigned)__count;
  }
}

template <class _State> __XVCC_RANDOM unsigned curand_poisson(_State *__state, double __mean) {
  if (__mean >= 64 && __mean <= 4000)
    return __poissonByRejection(__state, __mean);
  return __mean > 4000
             ? (unsigned)floor(sqrt(__mean) * curand_normal_double(__state) + __mean + 0.5)
             : __poissonByProducts(__state, (float)__mean);
}

__XVCC_RANDOM uint4 curand_poisson4(curandStatePhilox4_32_10_t *__state, double __mean) {
  uint4 __counts = {curand_poisson(__state, __mean), curand_poisson(__state, __mean),
                    curand_poisson(__state, __mean), curand_poisson(__state, __mean)};
  return __counts;
}

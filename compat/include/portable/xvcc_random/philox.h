// Philox4x32-10, by Salmon, Moraes, Dror and Shaw. The seed is the key, and the subsequence is the
// upper half of the counter.
#pragma once

typedef struct curandStatePhilox4_32_10 {
  uint4 ctr, output;
  uint2 key;
  /// How many words of `output` are used up.
  unsigned STATE;
  int boxmuller_flag, boxmuller_flag_double;
  float boxmuller_extra;
  double boxmuller_extra_double;
} curandStatePhilox4_32_10_t;

__XVCC_RANDOM uint4 curand_Philox4x32_10(uint4 __words, uint2 __key) {
  for (int __round = 0; __round < 10; ++__round) {
    unsigned long long __first = 0xd2511f53ULL * __words.x, __second = 0xcd9e8d57ULL * __words.z;
    __words = make_uint4((unsigned)(__second >> 32) ^ __words.y ^ __key.x, (unsigned)__second,
                         (unsigned)(__first >> 32) ^ __words.w ^ __key.y, (unsigned)__first);
    __key = make_uint2(__key.x + 0x9e3779b9, __key.y + 0xbb67ae85);
  }
  return __words;
}

__XVCC_RANDOM void __advancePhilox(curandStatePhilox4_32_10_t *__state, unsigned long long __blocks,
                                   unsigned long long __subsequences) {
  uint4 __counter = __state->ctr;
  unsigned long long __low = ((unsigned long long)__counter.y << 32 | __counter.x) + __blocks;
  unsigned long long __high =
      ((unsigned long long)__counter.w << 32 | __counter.z) + __subsequences + (__low < __blocks);
  __state->ctr = make_uint4((unsigned)__low, (unsigned)(__low >> 32), (unsigned)__high,
                            (unsigned)(__high >> 32));
  __state->output = curand_Philox4x32_10(__state->ctr, __state->key);
}

__XVCC_RANDOM unsigned __wordOf(uint4 __words, unsigned __index) {
  return __index < 2    ? (__index == 0 ? __words.x : __words.y)
         : __index == 2 ? __words.z
                        : __words.w;
}

__XVCC_RANDOM unsigned curand(curandStatePhilox4_32_10_t *__state) {
  unsigned __word = __wordOf(__state->output, __state->STATE);
  if ((__state->STATE = (__state->STATE + 1) % 4) == 0)
    __advancePhilox(__state, 1, 0);
  return __word;
}

__XVCC_RANDOM uint4 curand4(curandStatePhilox4_32_10_t *__state) {
  uint4 __first = __state->output;
  __advancePhilox(__state, 1, 0);
  unsigned __words[4];
  for (unsigned __i = 0, __at = __state->STATE; __i < 4; ++__i, ++__at)
    __words[__i] = __wordOf(__at < 4 ? __first : __state->output, __at % 4);
  return make_uint4(__words[0], __words[1], __words[2], __words[3]);
}

__XVCC_RANDOM void skipahead(unsigned long long __count, curandStatePhilox4_32_10_t *__state) {
  unsigned __used = __state->STATE + (unsigned)(__count % 4);
  __state->STATE = __used % 4;
  __advancePhilox(__state, __count / 4 + __used / 4, 0);
}

__XVCC_RANDOM void skipahead_sequence(unsigned long long __count,
                                      curandStatePhilox4_32_10_t *__state) {
  __advancePhilox(__state, 0, __count);
}

__XVCC_RANDOM void curand_init(unsigned long long __seed, unsigned long long __subsequence,
                               unsigned long long __offset, curandStatePhilox4_32_10_t *__state) {
  curandStatePhilox4_32_10_t __start = {};
  __start.key = make_uint2((unsigned)__seed, (unsigned)(__seed >> 32));
  __start.STATE = (unsigned)(__offset % 4);
  __advancePhilox(&__start, __offset / 4, __subsequence);
  *__state = __start;
}

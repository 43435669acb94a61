// The C library as device code has it, and the standard headers that nvcc includes in every file.
// The device functions come first, so that <cstdlib> and its kin bring them into std.
#pragma once

#include <stddef.h>

extern "C" {
__attribute__((device)) int printf(const char *, ...);
__attribute__((device)) int vprintf(const char *, const char *);
__attribute__((device, __nothrow__, __malloc__)) void *malloc(size_t);
__attribute__((device, __nothrow__)) void free(void *);
__attribute__((device)) void __assertfail(const char *__message, const char *__file,
                                          unsigned __line, const char *__function,
                                          size_t __characterSize);
}

__XVCC_DEVICE void __assert_fail(const char *__message, const char *__file, unsigned __line,
                                 const char *__function) {
  __assertfail(__message, __file, __line, __function, sizeof(char));
}
__XVCC_DEVICE void *memcpy(void *__to, const void *__from, size_t __size) {
  return __builtin_memcpy(__to, __from, __size);
}
__XVCC_DEVICE void *memset(void *__to, int __byte, size_t __size) {
  return __builtin_memset(__to, __byte, __size);
}
__XVCC_DEVICE long clock() { return __nvvm_read_ptx_sreg_clock64(); }
__XVCC_DEVICE long long clock64() { return __nvvm_read_ptx_sreg_clock64(); }

#include "math_api.h"

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The shapes and types of mma.h. A count is that of a fragment's registers.
#pragma once

// An asm statement's operands and their list in its text. The names are those of the operands.
#define __XVCC_ONE(use, words, index) [words##index] use(words.__at[index])
#define __XVCC_OPERANDS_1(use, words) __XVCC_ONE(use, words, 0)
#define __XVCC_OPERANDS_2(use, words) __XVCC_OPERANDS_1(use, words), __XVCC_ONE(use, words, 1)
#define __XVCC_OPERANDS_4(use, words)                                                              \
  __XVCC_OPERANDS_2(use, words), __XVCC_ONE(use, words, 2), __XVCC_ONE(use, words, 3)
#define __XVCC_OPERANDS_8(use, words)                                                              \
  __XVCC_OPERANDS_4(use, words), __XVCC_ONE(use, words, 4), __XVCC_ONE(use, words, 5),             \
      __XVCC_ONE(use, words, 6), __XVCC_ONE(use, words, 7)
#define __XVCC_LIST_1(words) "%[" #words "0]"
#define __XVCC_LIST_2(words) __XVCC_LIST_1(words) ", %[" #words "1]"
#define __XVCC_LIST_4(words) __XVCC_LIST_2(words) ", %[" #words "2], %[" #words "3]"
#define __XVCC_LIST_8(words)                                                                       \
  __XVCC_LIST_4(words) ", %[" #words "4], %[" #words "5], %[" #words "6], %[" #words "7]"
#define __XVCC_SHAPE(m, n, k) ".m" #m "n" #n "k" #k

// By the constraint of a register.
typedef __words<unsigned> __words_r;
typedef __words<double> __words_d;

#define __XVCC_LOAD(form, kind, count)                                                             \
  __words_##kind __d;                                                                              \
  asm volatile("wmma.load." form " {" __XVCC_LIST_##count(__d) "}, [%[from]], %[stride];"          \
               : __XVCC_OPERANDS_##count("=" #kind, __d)                                           \
               : [from] "l"(__from), [stride] "r"(__stride)                                        \
               : "memory");                                                                        \
  __d.__copyTo(__fragment)

#define __XVCC_STORE(form, kind, count)                                                            \
  __words_##kind __d(__fragment);                                                                  \
  asm volatile("wmma.store." form " [%[to]], {" __XVCC_LIST_##count(__d) "}, %[stride];"           \
               :                                                                                   \
               : [to] "l"(__to), [stride] "r"(__stride), __XVCC_OPERANDS_##count(#kind, __d)       \
               : "memory")

#define __XVCC_FACTOR(use, layout, m, n, k, Type, Stored, type, kind, count)                       \
  template <>                                                                                      \
  class fragment<matrix_##use, m, n, k, Type, layout##_major> : public __registers<Type, count> {  \
  };                                                                                               \
  __XVCC_WMMA void load_matrix_sync(                                                               \
      fragment<matrix_##use, m, n, k, Type, layout##_major> &__fragment, const Stored *__from,     \
      unsigned __stride) {                                                                         \
    __XVCC_LOAD(#use ".sync.aligned." #layout __XVCC_SHAPE(m, n, k) "." #type, kind, count);       \
  }

#define __XVCC_SUM(m, n, k, Type, type, kind, count)                                               \
  template <> class fragment<accumulator, m, n, k, Type> : public __registers<Type, count> {};     \
  __XVCC_WMMA void load_matrix_sync(fragment<accumulator, m, n, k, Type> &__fragment,              \
                                    const Type *__from, unsigned __stride, layout_t __layout) {    \
    if (__layout == mem_row_major) {                                                               \
      __XVCC_LOAD("c.sync.aligned.row" __XVCC_SHAPE(m, n, k) "." #type, kind, count);              \
    } else {                                                                                       \
      __XVCC_LOAD("c.sync.aligned.col" __XVCC_SHAPE(m, n, k) "." #type, kind, count);              \
    }                                                                                              \
  }                                                                                                \
  __XVCC_WMMA void store_matrix_sync(Type *__to,                                                   \
                                     const fragment<accumulator, m, n, k, Type> &__fragment,       \
                                     unsigned __stride, layout_t __layout) {                       \
    if (__layout == mem_row_major) {                                                               \
      __XVCC_STORE("d.sync.aligned.row" __XVCC_SHAPE(m, n, k) "." #type, kind, count);             \
    } else {                                                                                       \
      __XVCC_STORE("d.sync.aligned.col" __XVCC_SHAPE(m, n, k) "." #type, kind, count);             \
    }                                                                                              \
  }

#define __XVCC_MULTIPLY(form, kind, ofD, ofA, ofB, ofC)                                            \
  __words_##kind __d, __a(__left), __b(__right), __c(__addend);                                    \
  asm volatile("wmma.mma." form " {" __XVCC_LIST_##ofD(__d) "}, {" __XVCC_LIST_##ofA(              \
                   __a) "}, {" __XVCC_LIST_##ofB(__b) "}, {" __XVCC_LIST_##ofC(__c) "};"           \
               : __XVCC_OPERANDS_##ofD("=" #kind, __d)                                             \
               : __XVCC_OPERANDS_##ofA(#kind, __a), __XVCC_OPERANDS_##ofB(#kind, __b),             \
                 __XVCC_OPERANDS_##ofC(#kind, __c));                                               \
  __d.__copyTo(__result)

#define __XVCC_PARAMETERS(ofA, ofB, m, n, k, D, Factor, C)                                         \
  fragment<accumulator, m, n, k, D> &__result,                                                     \
      const fragment<matrix_a, m, n, k, Factor, ofA##_major> &__left,                              \
      const fragment<matrix_b, m, n, k, Factor, ofB##_major> &__right,                             \
      const fragment<accumulator, m, n, k, C> &__addend
#define __XVCC_FORM(ofA, ofB, m, n, k) "sync.aligned." #ofA "." #ofB __XVCC_SHAPE(m, n, k)

#define __XVCC_REAL_PRODUCT(ofA, ofB, m, n, k, D, Factor, C, types, ...)                           \
  __XVCC_WMMA void mma_sync(__XVCC_PARAMETERS(ofA, ofB, m, n, k, D, Factor, C)) {                  \
    __XVCC_MULTIPLY(__XVCC_FORM(ofA, ofB, m, n, k) types, __VA_ARGS__);                            \
  }

#define __XVCC_INTEGER_PRODUCT(ofA, ofB, m, n, k, Factor, type, ...)                               \
  __XVCC_WMMA void mma_sync(__XVCC_PARAMETERS(ofA, ofB, m, n, k, int, Factor, int),                \
                            bool __saturates = false) {                                            \
    if (__saturates) {                                                                             \
      __XVCC_MULTIPLY(__XVCC_FORM(ofA, ofB, m, n, k) ".s32." #type "." #type ".s32.satfinite", r,  \
                      __VA_ARGS__);                                                                \
    } else {                                                                                       \
      __XVCC_MULTIPLY(__XVCC_FORM(ofA, ofB, m, n, k) ".s32." #type "." #type ".s32", r,            \
                      __VA_ARGS__);                                                                \
    }                                                                                              \
  }

#define __XVCC_FACTORS(m, n, k, Type, Stored, type, kind, ofA, ofB)                                \
  __XVCC_FACTOR(a, row, m, n, k, Type, Stored, type, kind, ofA)                                    \
  __XVCC_FACTOR(a, col, m, n, k, Type, Stored, type, kind, ofA)                                    \
  __XVCC_FACTOR(b, row, m, n, k, Type, Stored, type, kind, ofB)                                    \
  __XVCC_FACTOR(b, col, m, n, k, Type, Stored, type, kind, ofB)

#define __XVCC_IN_EACH_LAYOUT(PRODUCT, ...)                                                        \
  PRODUCT(row, row, __VA_ARGS__)                                                                   \
  PRODUCT(row, col, __VA_ARGS__)                                                                   \
  PRODUCT(col, row, __VA_ARGS__)                                                                   \
  PRODUCT(col, col, __VA_ARGS__)
#define __XVCC_REAL_PRODUCTS(...) __XVCC_IN_EACH_LAYOUT(__XVCC_REAL_PRODUCT, __VA_ARGS__)
#define __XVCC_INTEGER_PRODUCTS(...) __XVCC_IN_EACH_LAYOUT(__XVCC_INTEGER_PRODUCT, __VA_ARGS__)

// clang-format off
#define __XVCC_DEPTH_16(m, n, bfloatsOfA, bfloatsOfB, bytesOfA, bytesOfB)                          \
  __XVCC_SUM(m, n, 16, __half, f16, r, 4)                                                          \
  __XVCC_SUM(m, n, 16, float, f32, r, 8)                                                           \
  __XVCC_SUM(m, n, 16, int, s32, r, 8)                                                             \
  __XVCC_FACTORS(m, n, 16, __half, __half, f16, r, 8, 8)                                           \
  __XVCC_FACTORS(m, n, 16, __nv_bfloat16, __nv_bfloat16, bf16, r, bfloatsOfA, bfloatsOfB)          \
  __XVCC_FACTORS(m, n, 16, signed char, signed char, s8, r, bytesOfA, bytesOfB)                    \
  __XVCC_FACTORS(m, n, 16, unsigned char, unsigned char, u8, r, bytesOfA, bytesOfB)                \
  __XVCC_REAL_PRODUCTS(m, n, 16, __half, __half, __half, ".f16.f16", r, 4, 8, 8, 4)                \
  __XVCC_REAL_PRODUCTS(m, n, 16, __half, __half, float, ".f16.f32", r, 4, 8, 8, 8)                 \
  __XVCC_REAL_PRODUCTS(m, n, 16, float, __half, __half, ".f32.f16", r, 8, 8, 8, 4)                 \
  __XVCC_REAL_PRODUCTS(m, n, 16, float, __half, float, ".f32.f32", r, 8, 8, 8, 8)                  \
  __XVCC_REAL_PRODUCTS(m, n, 16, float, __nv_bfloat16, float, ".f32.bf16.bf16.f32", r, 8,          \
                       bfloatsOfA, bfloatsOfB, 8)                                                  \
  __XVCC_INTEGER_PRODUCTS(m, n, 16, signed char, s8, 8, bytesOfA, bytesOfB, 8)                     \
  __XVCC_INTEGER_PRODUCTS(m, n, 16, unsigned char, u8, 8, bytesOfA, bytesOfB, 8)
__XVCC_DEPTH_16(16, 16, 4, 4, 2, 2)
__XVCC_DEPTH_16(32, 8, 8, 2, 4, 1)
__XVCC_DEPTH_16(8, 32, 2, 8, 1, 4)

__XVCC_SUM(16, 16, 8, float, f32, r, 8)
__XVCC_FACTORS(16, 16, 8, precision::tf32, float, tf32, r, 4, 4)
__XVCC_REAL_PRODUCTS(16, 16, 8, float, precision::tf32, float, ".f32.tf32.tf32.f32", r, 8, 4, 4, 8)

__XVCC_SUM(8, 8, 4, double, f64, d, 2)
__XVCC_FACTORS(8, 8, 4, double, double, f64, d, 1, 1)
__XVCC_REAL_PRODUCTS(8, 8, 4, double, double, double, ".f64.f64.f64.f64", d, 2, 1, 1, 2)

#define __XVCC_PACKED_FACTORS(k, type)                                                             \
  __XVCC_FACTOR(a, row, 8, 8, k, experimental::precision::type, void, type, r, 1)                  \
  __XVCC_FACTOR(b, col, 8, 8, k, experimental::precision::type, void, type, r, 1)
__XVCC_SUM(8, 8, 32, int, s32, r, 2)
__XVCC_SUM(8, 8, 128, int, s32, r, 2)
__XVCC_PACKED_FACTORS(32, s4)
__XVCC_PACKED_FACTORS(32, u4)
__XVCC_PACKED_FACTORS(128, b1)
__XVCC_INTEGER_PRODUCT(row, col, 8, 8, 32, experimental::precision::s4, s4, 2, 1, 1, 2)
__XVCC_INTEGER_PRODUCT(row, col, 8, 8, 32, experimental::precision::u4, u4, 2, 1, 1, 2)
// clang-format on

__XVCC_WMMA void bmma_sync(__XVCC_PARAMETERS(row, col, 8, 8, 128, int, experimental::precision::b1,
                                             int),
                           experimental::bmmaBitOp __operation = experimental::bmmaBitOpXOR,
                           experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  if (__operation == experimental::bmmaBitOpXOR) {
    __XVCC_MULTIPLY("xor.popc." __XVCC_FORM(row, col, 8, 8, 128) ".s32.b1.b1.s32", r, 2, 1, 1, 2);
  } else {
    __XVCC_MULTIPLY("and.popc." __XVCC_FORM(row, col, 8, 8, 128) ".s32.b1.b1.s32", r, 2, 1, 1, 2);
  }
}

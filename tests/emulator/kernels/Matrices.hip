// One matrix instruction in each kernel. The matrices are doubles in memory, block after block: A
// and the sums by rows, and B by columns. Each layout is written out here for its own shape.
#include "Device.h"

template <typename T, int count> using Vector = T __attribute__((ext_vector_type(count)));
using bf16 = __bf16;

// The builtins take some of their factors as integers.
template <typename T, int count> struct Registers {
  template <typename Parameter>
    requires(sizeof(Parameter) == sizeof(T) * count)
  DEVICE Parameter as() const {
    return __builtin_bit_cast(Parameter, values);
  }
  T values[count];
};

template <typename T, int count, typename Parameter> DEVICE Parameter loadRun(const f64 *first) {
  Registers<T, count> registers;
  for (int item = 0; item < count; ++item)
    registers.values[item] = T(first[item]);
  return registers.template as<Parameter>();
}

// LLVM keeps sums in CDNA's accumulation registers only in a kernel that already has some.
DEVICE inline void chooseRegisters() {
#if defined(ACCUMULATORS) && defined(__GFX9__)
  asm volatile("" : : : "a31");
#endif
}

// `first` is where the lane's run of a factor starts, and `place` where its sum `item` lies. The
// second kernel has the constant 2 for C.
#define PRODUCT(name, Factor, run, Parameter, Sum, sums, first, place, call)                       \
  template <bool isConstant> DEVICE void name##Of(const f64 *left, const f64 *right, f64 *inOut) { \
    chooseRegisters();                                                                             \
    u32 l = thread();                                                                              \
    auto a = loadRun<Factor, run, Parameter>(left + (first));                                      \
    auto b = loadRun<Factor, run, Parameter>(right + (first));                                     \
    Vector<Sum, sums> c;                                                                           \
    for (u32 item = 0; item < sums; ++item)                                                        \
      c[item] = isConstant ? Sum(2) : Sum(inOut[place]);                                           \
    c = __builtin_bit_cast(decltype(c), __builtin_amdgcn_##call);                                  \
    for (u32 item = 0; item < sums; ++item)                                                        \
      inOut[place] = c[item];                                                                      \
  }                                                                                                \
  KERNEL name(const f64 *a, const f64 *b, f64 *sum) { name##Of<false>(a, b, sum); }                \
  KERNEL name##_constant(const f64 *a, const f64 *b, f64 *sum) { name##Of<true>(a, b, sum); }

using f32x2 = Vector<f32, 2>;
using f16x4 = Vector<f16, 4>;
using f16x8 = Vector<f16, 8>;
using f16x16 = Vector<f16, 16>;
using i16x2 = Vector<i16, 2>;
using i16x4 = Vector<i16, 4>;
using i16x8 = Vector<i16, 8>;
using i16x16 = Vector<i16, 16>;
using i32x2 = Vector<i32, 2>;
using i32x4 = Vector<i32, 4>;

#if defined(__gfx90a__) || defined(__gfx942__)
#define MFMA16(name, Factor, run, Parameter, Sum)                                                  \
  PRODUCT(name, Factor, run, Parameter, Sum, 4, (l % 16 * 4 + l / 16) * run,                       \
          (l / 16 * 4 + item) * 16 + l % 16, mfma_##name(a, b, c, 0, 0, 0))
#define MFMA32(name, Factor, run, Parameter, Sum)                                                  \
  PRODUCT(name, Factor, run, Parameter, Sum, 16, (l % 32 * 2 + l / 32) * run,                      \
          (item / 4 * 8 + l / 32 * 4 + item % 4) * 32 + l % 32, mfma_##name(a, b, c, 0, 0, 0))
MFMA16(f32_16x16x4f32, f32, 1, f32, f32)
MFMA32(f32_32x32x2f32, f32, 1, f32, f32)
MFMA16(f32_16x16x16f16, f16, 4, f16x4, f32)
MFMA32(f32_32x32x8f16, f16, 4, f16x4, f32)
MFMA16(f32_16x16x16bf16_1k, bf16, 4, i16x4, f32)
MFMA32(f32_32x32x8bf16_1k, bf16, 4, i16x4, f32)
PRODUCT(f64_16x16x4f64, f64, 1, f64, f64, 4, l % 16 * 4 + l / 16, (item * 4 + l / 16) * 16 + l % 16,
        mfma_f64_16x16x4f64(a, b, c, 0, 0, 0))
PRODUCT(f32_32x32x1f32, f32, 1, f32, f32, 32, l,
        (item / 4 * 8 + l / 32 * 4 + item % 4) * 32 + l % 32, mfma_f32_32x32x1f32(a, b, c, 0, 0, 0))
PRODUCT(f32_16x16x4f16, f16, 4, f16x4, f32, 16, l * 4,
        item / 4 * 256 + (l / 16 * 4 + item % 4) * 16 + l % 16,
        mfma_f32_16x16x4f16(a, b, c, 0, 0, 0))
PRODUCT(f32_4x4x4f16, f16, 4, f16x4, f32, 4, l * 4, l / 4 * 16 + item * 4 + l % 4,
        mfma_f32_4x4x4f16(a, b, c, 0, 0, 0))
PRODUCT(permuted, f32, 1, f32, f32, 4, l, l * 4 + item, mfma_f32_16x16x4f32(a, b, c, 0, 0, 1))
#endif

#ifdef __gfx90a__
MFMA16(f32_16x16x8bf16, bf16, 2, i16x2, f32)
MFMA32(f32_32x32x4bf16, bf16, 2, i16x2, f32)
MFMA16(i32_16x16x16i8, i8, 4, i32, i32)
MFMA32(i32_32x32x8i8, i8, 4, i32, i32)
#endif

#ifdef __gfx942__
MFMA16(f32_16x16x8_xf32, f32, 2, f32x2, f32)
MFMA32(f32_32x32x4_xf32, f32, 2, f32x2, f32)
MFMA16(i32_16x16x32_i8, i8, 8, i64, i32)
MFMA32(i32_32x32x16_i8, i8, 8, i64, i32)
#endif

#ifdef __gfx1100__
#define WMMA(name, Factor, Parameter, Sum, call)                                                   \
  PRODUCT(name, Factor, 16, Parameter, Sum, 8, l % 16 * 16, (item * 2 + l / 16) * 16 + l % 16, call)
WMMA(f32_16x16x16_f16, f16, f16x16, f32, wmma_f32_16x16x16_f16_w32(a, b, c))
WMMA(f32_16x16x16_bf16, bf16, i16x16, f32, wmma_f32_16x16x16_bf16_w32(a, b, c))
WMMA(i32_16x16x16_i8, i8, i32x4, i32, wmma_i32_16x16x16_iu8_w32(true, a, true, b, c, false))
WMMA(i32_16x16x16_u8, u8, i32x4, i32, wmma_i32_16x16x16_iu8_w32(false, a, false, b, c, false))
WMMA(saturating, i8, i32x4, i32, wmma_i32_16x16x16_iu8_w32(true, a, true, b, c, true))
// These have two blocks of sums, in the low and the high halves, and compute one of them.
#define HALVES (item % 2 * 256 + (item / 2 * 2 + l / 16) * 16 + l % 16)
PRODUCT(f16_16x16x16_f16, f16, 16, f16x16, f16, 16, l % 16 * 16, HALVES,
        wmma_f16_16x16x16_f16_tied_w32(a, b, c, false))
PRODUCT(high_halves, f16, 16, f16x16, f16, 16, l % 16 * 16, HALVES,
        wmma_f16_16x16x16_f16_tied_w32(a, b, c, true))
PRODUCT(bf16_16x16x16_bf16, bf16, 16, i16x16, bf16, 16, l % 16 * 16, HALVES,
        wmma_bf16_16x16x16_bf16_tied_w32(a, b, __builtin_bit_cast(i16x16, c), false))
PRODUCT(uncopied, f16, 16, f16x16, f32, 8, l * 16, l * 8 + item, wmma_f32_16x16x16_f16_w32(a, b, c))
#endif

#ifdef __gfx1201__
#define WMMA(name, Factor, Parameter, Sum, call)                                                   \
  PRODUCT(name, Factor, 8, Parameter, Sum, 8, l % 16 * 16 + l / 16 * 8,                            \
          (l / 16 * 8 + item) * 16 + l % 16, call)
WMMA(f32_16x16x16_f16, f16, f16x8, f32, wmma_f32_16x16x16_f16_w32_gfx12(a, b, c))
WMMA(f32_16x16x16_bf16, bf16, i16x8, f32, wmma_f32_16x16x16_bf16_w32_gfx12(a, b, c))
WMMA(f16_16x16x16_f16, f16, f16x8, f16, wmma_f16_16x16x16_f16_w32_gfx12(a, b, c))
WMMA(bf16_16x16x16_bf16, bf16, i16x8, bf16,
     wmma_bf16_16x16x16_bf16_w32_gfx12(a, b, __builtin_bit_cast(i16x8, c)))
WMMA(i32_16x16x16_i8, i8, i32x2, i32, wmma_i32_16x16x16_iu8_w32_gfx12(true, a, true, b, c, false))
WMMA(i32_16x16x16_u8, u8, i32x2, i32, wmma_i32_16x16x16_iu8_w32_gfx12(false, a, false, b, c, false))
WMMA(saturating, i8, i32x2, i32, wmma_i32_16x16x16_iu8_w32_gfx12(true, a, true, b, c, true))
#endif

// Lane 0 alone is active, yet every sum is 16.
#if defined(__gfx90a__) || defined(__gfx942__)
KERNEL masked(f32 *sums) {
  Vector<f32, 4> sum = 0;
  asm volatile("s_mov_b64 exec, 1\n v_mfma_f32_16x16x4f32 %0, %1, %1, %0\n s_mov_b64 exec, -1"
               : "+v"(sum)
               : "v"(2.f));
  sums[thread()] = sum[0];
}
#elif defined(__gfx1100__) || defined(__gfx1201__)
KERNEL masked(f32 *sums) {
  Vector<f32, 8> sum = 0;
#ifdef __gfx1100__
  f16x16 ones = 1;
#else
  f16x8 ones = 1;
#endif
  asm volatile("s_mov_b32 exec_lo, 1\n v_wmma_f32_16x16x16_f16 %0, %1, %1, %0\n"
               "s_mov_b32 exec_lo, -1"
               : "+v"(sum)
               : "v"(ones));
  sums[thread()] = sum[0];
}
#endif

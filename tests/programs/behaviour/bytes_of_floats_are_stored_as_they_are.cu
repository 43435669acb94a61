// flags:
//
// A narrow store of a float's or a half's bits takes the low ones, and does not convert the value.
#include "check.cuh"

#include <cuda_fp16.h>

__global__ void store(const float *x, const double *y, unsigned char *bytes) {
  __half half = __float2half(x[0] * x[1]);
  bytes[0] = __half_as_ushort(half);
  *(uchar2 *)&bytes[2] = make_uchar2(__half_as_ushort(half * half), __half_as_ushort(half + half));
  *(ushort2 *)&bytes[4] = make_ushort2(__float_as_int(x[0] * x[0]), __float_as_int(x[1] * x[1]));
  asm("st.u8 [%0], %1;" ::"l"(&bytes[1]), "r"(__float_as_int(x[0] + x[1])) : "memory");
  asm("{ .reg .pred p; setp.ne.u32 p, %2, 0;\n @p st.v2.u16 [%0], {%1, %2}; }" ::"l"(&bytes[8]),
      "r"(__float_as_int(x[0] - x[1])), "r"(__float_as_int(x[0] * 3))
      : "memory");
  asm("st.u32 [%0], %1;" ::"l"(&bytes[12]), "l"(__double_as_longlong(y[0] * y[0])) : "memory");
}

int main() {
  const float a = 1.1F, b = 7.3F;
  const double c = 3.3;
  Buffer<float> x(std::vector<float>{a, b});
  Buffer<double> y(std::vector<double>{c});
  Buffer<unsigned char> buffer(16);
  store<<<1, 1>>>(x.ptr, y.ptr, buffer.ptr);
  std::vector<unsigned char> bytes = buffer.read();
  auto expect = [&](const char *what, int offset, int size, uint64_t bits) {
    uint64_t stored = 0;
    memcpy(&stored, &bytes[offset], size);
    expect_equal(what, stored, bits & ((1ULL << 8 * size) - 1));
  };
  float half = __half2float(__float2half(a * b));
  expect("half", 0, 1, to_bits(__float2half(half)));
  expect("float in inline PTX", 1, 1, to_bits(a + b));
  expect("first of two halves", 2, 1, to_bits(__float2half(half * half)));
  expect("second of two halves", 3, 1, to_bits(__float2half(half + half)));
  expect("first of two floats", 4, 2, to_bits(a * a));
  expect("second of two floats", 6, 2, to_bits(b * b));
  expect("first of a guarded pair", 8, 2, to_bits(a - b));
  expect("second of a guarded pair", 10, 2, to_bits(a * 3));
  expect("double", 12, 4, to_bits(c * c));
  return finish();
}

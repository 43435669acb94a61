// flags: -arch=sm_90 -ffp-nvidia-bits
// Every checksum is an NVIDIA H200's. With the argument `all`, it tries all 2^32 inputs.
#include "check.cuh"

#include <numeric>

#define FLOAT(Name, text)                                                                          \
  struct Name {                                                                                    \
    static __device__ uint32_t apply(uint32_t bits) {                                              \
      float x = __uint_as_float(bits);                                                             \
      asm(text " %0, %0;" : "+f"(x));                                                              \
      return __float_as_uint(x);                                                                   \
    }                                                                                              \
  }
// The input is a double's high word, with noise in the low one.
#define DOUBLE(Name, text)                                                                         \
  struct Name {                                                                                    \
    static __device__ uint32_t apply(uint32_t bits) {                                              \
      double x = __hiloint2double(bits, bits * 0x9e3779b1);                                        \
      asm(text " %0, %0;" : "+d"(x));                                                              \
      return __double2hiint(x) ^ __double2loint(x);                                                \
    }                                                                                              \
  }
#define SHORT(Name, text)                                                                          \
  struct Name {                                                                                    \
    static __device__ uint32_t apply(uint32_t bits) {                                              \
      auto x = static_cast<uint16_t>(bits);                                                        \
      asm(text " %0, %0;" : "+h"(x));                                                              \
      return x;                                                                                    \
    }                                                                                              \
  }

FLOAT(RcpFtzF32, "rcp.approx.ftz.f32");
FLOAT(RcpF32, "rcp.approx.f32");
FLOAT(RsqrtFtzF32, "rsqrt.approx.ftz.f32");
FLOAT(RsqrtF32, "rsqrt.approx.f32");
FLOAT(SqrtFtzF32, "sqrt.approx.ftz.f32");
FLOAT(SqrtF32, "sqrt.approx.f32");
FLOAT(Ex2FtzF32, "ex2.approx.ftz.f32");
FLOAT(Ex2F32, "ex2.approx.f32");
FLOAT(Lg2FtzF32, "lg2.approx.ftz.f32");
FLOAT(Lg2F32, "lg2.approx.f32");
FLOAT(SinFtzF32, "sin.approx.ftz.f32");
FLOAT(SinF32, "sin.approx.f32");
FLOAT(CosFtzF32, "cos.approx.ftz.f32");
FLOAT(CosF32, "cos.approx.f32");
FLOAT(TanhF32, "tanh.approx.f32");
DOUBLE(RcpFtzF64, "rcp.approx.ftz.f64");
DOUBLE(RsqrtFtzF64, "rsqrt.approx.ftz.f64");
DOUBLE(RsqrtF64, "rsqrt.approx.f64");
SHORT(Ex2F16, "ex2.approx.f16");
SHORT(Ex2FtzBf16, "ex2.approx.ftz.bf16");
SHORT(TanhF16, "tanh.approx.f16");
SHORT(TanhBf16, "tanh.approx.bf16");

constexpr uint32_t threads = 4096;

/// Takes `threads * each` inputs that are `stride` apart.
template <class Instruction> __global__ void sum(uint32_t each, uint32_t stride, uint64_t *sums) {
  uint32_t thread = blockIdx.x * blockDim.x + threadIdx.x;
  uint64_t total = 0;
  for (uint32_t step = 0; step < each; ++step) {
    uint32_t input = (step * threads + thread) * stride;
    total += uint64_t{Instruction::apply(input)} * (input * 0x9e3779b1 | 1);
  }
  sums[thread] = total;
}

template <class Instruction> void check(const char *name, bool all, uint64_t want) {
  Buffer<uint64_t> sums(threads);
  // An odd stride also takes each of the 2^16 short inputs once.
  sum<Instruction><<<threads / 256, 256>>>(all ? 1 << 20 : 16, all ? 1 : 65535, sums.ptr);
  std::vector<uint64_t> values = sums.read();
  expect_equal(name, std::accumulate(values.begin(), values.end(), uint64_t{0}), want);
}

#define CHECK(Name, ofSample, ofAll) check<Name>(#Name, all, all ? (ofAll) : (ofSample))
#define CHECK_SHORT(Name, want) check<Name>(#Name, false, want)

int main(int argc, char **argv) {
  bool all = argc > 1 && std::strcmp(argv[1], "all") == 0;
  CHECK(RcpFtzF32, 0x6aef56a68d90a659, 0x389cda17a38a3cca);
  CHECK(RcpF32, 0x723ea9451e3257d2, 0xc88bcf8ec88838a2);
  CHECK(RsqrtFtzF32, 0x4c3a7f4834555ac1, 0xc5bfab4cc12e7bf6);
  CHECK(RsqrtF32, 0xeeafe70e10d6df8b, 0xdc34f84f6ce6b826);
  CHECK(SqrtFtzF32, 0xe4540b4bdb2505b7, 0x33dc8ac61ed5be66);
  CHECK(SqrtF32, 0xf01798df8ff3dc78, 0xd93c935c8a893205);
  CHECK(Ex2FtzF32, 0x63cf40c0246113de, 0xbd1c49a620902409);
  CHECK(Ex2F32, 0x64e3533c905ed7e8, 0x51a065ff7dcdec0b);
  CHECK(Lg2FtzF32, 0xf4b109f30a06389, 0x6650bef9d23cf196);
  CHECK(Lg2F32, 0x60bc14c0aa24c516, 0x916ca1e48253311c);
  CHECK(SinFtzF32, 0xb393cdb5c5888fcf, 0x318a68a2e4685fc8);
  CHECK(SinF32, 0xb393cdb5c5888fcf, 0x318a68a2e4685fc8);
  CHECK(CosFtzF32, 0x60e2320f92dbf0f7, 0x86ab168e5ffe93ea);
  CHECK(CosF32, 0x60e2320f92dbf0f7, 0x86ab168e5ffe93ea);
  CHECK(TanhF32, 0xb55b9071eef51ec3, 0x56d9a48c6d5f1862);
  CHECK(RcpFtzF64, 0xf971d35e0d87afa4, 0x4ff2beb793eabc8a);
  CHECK(RsqrtFtzF64, 0x76d0573e7ff9a377, 0x87f39b0e1ef5725d);
  CHECK(RsqrtF64, 0x9e4e6c1db4c8f994, 0x99a97243cb7e3d29);
  CHECK_SHORT(Ex2F16, 0x1f63ce10b616b967);
  CHECK_SHORT(Ex2FtzBf16, 0x1feb89e7524d4801);
  CHECK_SHORT(TanhF16, 0x36fa5fd1b4d391e8);
  CHECK_SHORT(TanhBf16, 0x37daa6dbe70604be);
  return finish();
}

// flags: -arch=sm_90 -ffp-nvidia-bits
// flags: -arch=sm_90 -ffp-nvidia-bits -use_fast_math
// Every checksum is an NVIDIA H200's.
#include "check.cuh"

#include <cuda_bf16.h>
#include <mma.h>

using namespace nvcuda;

struct Format {
  int exponentBits, fractionBits;
};
constexpr Format f16 = {5, 10}, bf16 = {8, 7}, f32 = {8, 23};

enum Matrix { A, B, C };
/// Each warp's elements are of one kind.
enum Kind { Near, Spread, Any, Tiny, Tinier, Huge, Short, Special, Zeros, Denormal, Sparse, kinds };

static int within(int reach) { return static_cast<int>(next_random() % (2 * reach + 1)) - reach; }
static bool oneIn(int count) { return next_random() % count == 0; }

static uint32_t element(Format format, Kind kind, Matrix matrix) {
  int bias = (1 << (format.exponentBits - 1)) - 1, top = 2 * bias, exponent = bias + within(2);
  uint32_t fraction = next_random() % (1U << format.fractionBits), sign = next_random() & 1;
  bool isZero = false;
  switch (kind) {
  case Spread:
    exponent = bias + within(matrix == C ? 12 : 6);
    break;
  case Any:
    exponent = bias + within(bias);
    break;
  case Tiny:
  case Tinier:
    exponent = matrix == C ? 1 + within(1) : bias / 2 - 3 + within(4);
    if (kind == Tinier && matrix != C)
      exponent = bias > 15 ? bias / 2 - 11 + within(4) : 1 + within(1);
    isZero = matrix == C && oneIn(2);
    break;
  case Huge:
    exponent = matrix == C ? top - 1 + within(1) : bias + bias / 2 - 1 + within(2);
    break;
  case Short:
    fraction &= 3U << (format.fractionBits - 2);
    isZero = oneIn(2);
    break;
  case Special:
    isZero = oneIn(16);
    if (oneIn(48))
      exponent = top + 1, fraction = oneIn(3) ? fraction : 0;
    break;
  case Zeros:
    isZero = true, sign = matrix != B && !oneIn(16);
    break;
  case Denormal:
    exponent = matrix == A ? 0 : matrix == B ? top - 2 + within(2) : bias - 7 + within(7);
    fraction >>= matrix == A ? next_random() % format.fractionBits : 0;
    break;
  case Sparse:
    exponent = bias + within(12), isZero = matrix != C && !oneIn(3);
    break;
  default:
    break;
  }
  uint32_t size = isZero ? 0 : exponent << format.fractionBits | fraction;
  return sign << (format.exponentBits + format.fractionBits) | size;
}

constexpr int words = 256;
struct alignas(32) Operands {
  uint32_t matrices[3][words];
};
struct alignas(32) Result {
  uint32_t d[words];
};

#define MMA(name, text, registers)                                                                 \
  __global__ void name(const Operands *in, Result *out) {                                          \
    const auto &[a, b, c] = in[blockIdx.x].matrices;                                               \
    unsigned own = 8 * threadIdx.x;                                                                \
    uint32_t *d = out[blockIdx.x].d + own;                                                         \
    memcpy(d, c + own, 8 * sizeof *d);                                                             \
    asm("mma.sync.aligned." text " " registers ";"                                                 \
        : "+r"(d[0]), "+r"(d[1]), "+r"(d[2]), "+r"(d[3]), "+r"(d[4]), "+r"(d[5]), "+r"(d[6]),      \
          "+r"(d[7])                                                                               \
        : "r"(a[own]), "r"(a[own + 1]), "r"(a[own + 2]), "r"(a[own + 3]), "r"(b[own]),             \
          "r"(b[own + 1]));                                                                        \
  }
#define AROUND(sums, factors) sums ", " factors ", " sums
#define TWO "{%0, %1}"
#define FOUR "{%0, %1, %2, %3}"
#define EIGHT "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define LONG "{%8, %9, %10, %11}, {%12, %13}"
#define SHORT "{%8, %9}, {%12}"
#define QUAD "{%8, %9}, {%12, %13}"
MMA(halves16, "m16n8k16.row.col.f32.f16.f16.f32", AROUND(FOUR, LONG))
MMA(halves8, "m16n8k8.row.col.f32.f16.f16.f32", AROUND(FOUR, SHORT))
MMA(halves4, "m8n8k4.row.col.f32.f16.f16.f32", AROUND(EIGHT, QUAD))
MMA(halves4ByColumns, "m8n8k4.col.row.f32.f16.f16.f32", AROUND(EIGHT, QUAD))
MMA(toHalves16, "m16n8k16.row.col.f16.f16.f16.f16", AROUND(TWO, LONG))
MMA(toHalves8, "m16n8k8.row.col.f16.f16.f16.f16", AROUND(TWO, SHORT))
MMA(toHalves4, "m8n8k4.row.col.f16.f16.f16.f16", AROUND(FOUR, QUAD))
MMA(toHalves4ByColumns, "m8n8k4.col.row.f16.f16.f16.f16", AROUND(FOUR, QUAD))
MMA(bfloats16, "m16n8k16.row.col.f32.bf16.bf16.f32", AROUND(FOUR, LONG))
MMA(bfloats8, "m16n8k8.row.col.f32.bf16.bf16.f32", AROUND(FOUR, SHORT))
MMA(floats8, "m16n8k8.row.col.f32.tf32.tf32.f32", AROUND(FOUR, LONG))
MMA(floats4, "m16n8k4.row.col.f32.tf32.tf32.f32", AROUND(FOUR, SHORT))

template <int m, int k, class Factor, class Sum, class Out = Sum, class Stored = Factor>
__global__ void whole(const Operands *in, Result *out) {
  constexpr int n = words / m;
  const auto &matrices = in[blockIdx.x].matrices;
  wmma::fragment<wmma::matrix_a, m, n, k, Factor, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, m, n, k, Factor, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, m, n, k, Sum> c;
  wmma::fragment<wmma::accumulator, m, n, k, Out> d;
  wmma::load_matrix_sync(a, reinterpret_cast<const Stored *>(matrices[A]), k);
  wmma::load_matrix_sync(b, reinterpret_cast<const Stored *>(matrices[B]), k);
  wmma::load_matrix_sync(c, reinterpret_cast<const Sum *>(matrices[C]), n, wmma::mem_row_major);
  wmma::mma_sync(d, a, b, c);
  wmma::store_matrix_sync(reinterpret_cast<Out *>(out[blockIdx.x].d), d, n, wmma::mem_row_major);
}

static void check(const char *name, void (*kernel)(const Operands *, Result *), Format factors,
                  Format sums, uint64_t want) {
  std::vector<Operands> operands(4 * kinds);
  for (size_t warp = 0; warp < operands.size(); ++warp)
    for (Matrix matrix : {A, B, C})
      for (uint32_t &word : operands[warp].matrices[matrix]) {
        Format format = matrix == C ? sums : factors;
        word = element(format, Kind(warp % kinds), matrix);
        if (format.fractionBits < 16)
          word |= element(format, Kind(warp % kinds), matrix) << 16;
      }
  Buffer<Operands> in(operands);
  Buffer<Result> out(operands.size());
  kernel<<<operands.size(), 32>>>(in.ptr, out.ptr);
  uint64_t checksum = 0;
  for (const Result &result : out.read())
    for (uint32_t word : result.d)
      checksum = (checksum ^ checksum >> 32 ^ word) * 0x9e3779b97f4a7c15;
  expect_equal(name, checksum, want);
}

#define CHECK(kernel, ...) check(#kernel, kernel, __VA_ARGS__)

int main() {
  CHECK(halves16, f16, f32, 0xc60e180e16527447);
  CHECK(halves8, f16, f32, 0x4ba82b30e6665b73);
  CHECK(halves4, f16, f32, 0x26341ca3a538a11);
  CHECK(halves4ByColumns, f16, f32, 0x60dc4acc4da77516);
  CHECK(toHalves16, f16, f16, 0xda0ce48fe2b9e7d6);
  CHECK(toHalves8, f16, f16, 0xd260ca5059a24085);
  CHECK(toHalves4, f16, f16, 0xf2911a75921685e);
  CHECK(toHalves4ByColumns, f16, f16, 0x8db8e1459bb9bff4);
  CHECK(bfloats16, bf16, f32, 0x22ac78dc3cd383f8);
  CHECK(bfloats8, bf16, f32, 0xb405d337cdfeffa0);
  CHECK(floats8, f32, f32, 0x39db71febca210a1);
  CHECK(floats4, f32, f32, 0xbf8227586eae8fa0);
  CHECK((whole<16, 16, half, float>), f16, f32, 0x1d8c8c2c8faae3);
  CHECK((whole<32, 16, half, float>), f16, f32, 0x8b071ac88d3ab631);
  CHECK((whole<8, 16, half, half>), f16, f16, 0x3f74bf2fc7d06878);
  CHECK((whole<16, 16, half, half, float>), f16, f16, 0xba570b3e6a81210f);
  CHECK((whole<16, 16, half, float, half>), f16, f32, 0x2729916aab749fc3);
  CHECK((whole<16, 16, nv_bfloat16, float>), bf16, f32, 0xbe3850fd673785a7);
  CHECK((whole<8, 16, nv_bfloat16, float>), bf16, f32, 0xd7e32d83eba218ee);
  CHECK((whole<16, 8, wmma::precision::tf32, float, float, float>), f32, f32, 0x60987e35fa0b9e70);
  return finish();
}

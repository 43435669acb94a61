// flags: -arch=sm_90
// flags: -arch=sm_90 -ftz=true
// The places of the elements are those of the PTX ISA's figures.
#include "elements.cuh"

template <class Word> struct Registers {
  Word a[8], b[4], c[8];
};

#define A1 "{%8}"
#define A2 "{%8, %9}"
#define A4 "{%8, %9, %10, %11}"
#define A8 "{%8, %9, %10, %11, %12, %13, %14, %15}"
#define B1 "{%16}"
#define B2 "{%16, %17}"
#define B4 "{%16, %17, %18, %19}"
#define C1 "{%0}"
#define C2 "{%0, %1}"
#define C4 "{%0, %1, %2, %3}"
#define C8 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define FOUR(kind, array, first)                                                                   \
  kind(array[first]), kind(array[first + 1]), kind(array[first + 2]), kind(array[first + 3])
#define INSTRUCTION(Name, Type, kind, form, A, B, C)                                               \
  struct Name {                                                                                    \
    using Word = Type;                                                                             \
    static constexpr const char *text = form;                                                      \
    static __device__ void run(Registers<Word> &r) {                                               \
      asm("mma.sync.aligned." form " " C ", " A ", " B ", " C ";"                                  \
          : FOUR("+" kind, r.c, 0), FOUR("+" kind, r.c, 4)                                         \
          : FOUR(kind, r.a, 0), FOUR(kind, r.a, 4), FOUR(kind, r.b, 0));                           \
    }                                                                                              \
  }
#define WORDS(Name, form, A, B, C) INSTRUCTION(Name, uint32_t, "r", form, A, B, C)
#define DOUBLES(Name, form, A, B, C) INSTRUCTION(Name, double, "d", form, A, B, C)

WORDS(ShortHalves, "m16n8k8.row.col.f32.f16.f16.f32", A2, B1, C4);
WORDS(Halves, "m16n8k16.row.col.f32.f16.f16.f32", A4, B2, C4);
WORDS(ShortAllHalves, "m16n8k8.row.col.f16.f16.f16.f16", A2, B1, C2);
WORDS(AllHalves, "m16n8k16.row.col.f16.f16.f16.f16", A4, B2, C2);
WORDS(ShortBfloats, "m16n8k8.row.col.f32.bf16.bf16.f32", A2, B1, C4);
WORDS(Bfloats, "m16n8k16.row.col.f32.bf16.bf16.f32", A4, B2, C4);
WORDS(ShortTf32, "m16n8k4.row.col.f32.tf32.tf32.f32", A2, B1, C4);
WORDS(Tf32, "m16n8k8.row.col.f32.tf32.tf32.f32", A4, B2, C4);
WORDS(SmallBytes, "m8n8k16.row.col.s32.s8.s8.s32", A1, B1, C2);
WORDS(Bytes, "m16n8k32.row.col.s32.s8.s8.s32", A4, B2, C4);
WORDS(MixedBytes, "m16n8k16.row.col.s32.u8.s8.s32", A2, B1, C4);
WORDS(LimitedBytes, "m16n8k32.row.col.satfinite.s32.s8.u8.s32", A4, B2, C4);
WORDS(Nibbles, "m16n8k64.row.col.s32.s4.u4.s32", A4, B2, C4);
WORDS(CommonBits, "m16n8k256.row.col.s32.b1.b1.s32.and.popc", A4, B2, C4);
WORDS(DifferentBits, "m8n8k128.row.col.s32.b1.b1.s32.xor.popc", A1, B1, C2);
WORDS(QuadsByRows, "m8n8k4.row.row.f32.f16.f16.f32", A2, B2, C8);
WORDS(QuadsByColumns, "m8n8k4.col.col.f16.f16.f16.f16", A2, B2, C4);
DOUBLES(SmallDoubles, "m8n8k4.row.col.f64.f64.f64.f64", A1, B1, C2);
DOUBLES(Doubles, "m16n8k16.row.col.f64.f64.f64.f64", A8, B4, C4);

template <class Mma> using Threads = std::vector<Registers<typename Mma::Word>>;

/// One warp is left out, and must keep its registers although its neighbour multiplies.
template <class Mma> __global__ void multiply(Registers<typename Mma::Word> *all, int idleWarp) {
  auto own = all[threadIdx.x];
  if (threadIdx.x / 32 != idleWarp)
    Mma::run(own);
  all[threadIdx.x] = own;
}

template <class Mma> Threads<Mma> run(const Threads<Mma> &before, int idleWarp = -1) {
  Buffer buffer(before);
  multiply<Mma><<<1, buffer.size>>>(buffer.ptr, idleWarp);
  return buffer.read();
}

template <class Mma> void expectResults(const Threads<Mma> &before, const Threads<Mma> &after) {
  for (int idleWarp : {-1, 1}) {
    Threads<Mma> got = run<Mma>(before, idleWarp);
    for (int thread = 0; thread < 32 * warps; ++thread)
      for (int index = 0; index < 8; ++index)
        expect_equal(Mma::text, to_bits(got[thread].c[index]),
                     to_bits((thread / 32 == idleWarp ? before : after)[thread].c[index]));
  }
}

template <class Mma> void check(int m, int k, Format ofA, Format ofB, Format ofC) {
  Threads<Mma> before(32 * warps), after = before;
  int perWord = 8 * sizeof(typename Mma::Word) / ofA.bits;
  for (int warp = 0; warp < warps; ++warp) {
    Matrix a(ofA, m, k), b(ofB, 8, k), c(ofC, m, 8), d = c;
    accumulate(d, a, b, std::strstr(Mma::text, "xor"));
    for (int lane = 0; lane < 32; ++lane) {
      int thread = 32 * warp + lane, group = lane / 4, member = lane % 4;
      auto placeInK = [&](int slot, int index) {
        return (4 * slot + member) * perWord + index % perWord;
      };
      for (int index = 0; index < m * k / 32; ++index) {
        int word = index / perWord;
        a.put(group + 8 * (word % (m / 8)), placeInK(word / (m / 8), index), before[thread].a,
              index);
      }
      for (int index = 0; index < 8 * k / 32; ++index)
        b.put(group, placeInK(index / perWord, index), before[thread].b, index);
      for (int index = 0; index < m / 4; ++index) {
        c.put(group + 8 * (index / 2), 2 * member + index % 2, before[thread].c, index);
        d.put(group + 8 * (index / 2), 2 * member + index % 2, after[thread].c, index);
      }
    }
  }
  expectResults<Mma>(before, after);
}

/// Each pair of quads has a product of its own.
template <class Mma> void checkQuads(bool isByRows, Format ofC) {
  Threads<Mma> before(32 * warps), after = before;
  for (int pair = 0; pair < 4 * warps; ++pair) {
    Matrix a(f16, 8, 4), b(f16, 8, 4), c(ofC, 8, 8), d = c;
    accumulate(d, a, b);
    for (int own = 0; own < 8; ++own) {
      int thread = 32 * (pair / 4) + 4 * (pair % 4) + 16 * (own / 4) + own % 4;
      for (int index = 0; index < 4; ++index) {
        int across = own / 4 * 4 + index;
        a.put(isByRows ? own : across, isByRows ? index : own % 4, before[thread].a, index);
        b.put(isByRows ? across : own, isByRows ? own % 4 : index, before[thread].b, index);
      }
      for (int index = 0; index < 8; ++index) {
        int row = ofC.bits == 16 ? own : (own & 5) + (index & 2);
        int column = ofC.bits == 16 ? index : (index & 5) + (own & 2);
        c.put(row, column, before[thread].c, index);
        d.put(row, column, after[thread].c, index);
      }
    }
  }
  expectResults<Mma>(before, after);
}

template <class Mma>
void expectOfUniform(typename Mma::Word a, typename Mma::Word b, typename Mma::Word c, uint64_t d) {
  Threads<Mma> threads(32 * warps, {{a, a, a, a}, {b, b}, {c, c, c, c}});
  for (const auto &own : run<Mma>(threads))
    expect_equal(Mma::text, to_bits(own.c[1]), d);
}

static void addDoublesInOrder() {
  Threads<SmallDoubles> threads(32 * warps);
  for (auto &own : threads)
    for (double *value : {own.a, own.b, own.c, own.c + 1})
      *value = static_cast<int64_t>(next_random()) * 0x1p-60;
  Threads<SmallDoubles> got = run<SmallDoubles>(threads);
  for (int thread = 0; thread < 32 * warps; ++thread) {
    double sum = threads[thread].c[1];
    for (int k = 0; k < 4; ++k)
      sum = std::fma(threads[(thread & ~3) + k].a[0],
                     threads[(thread & ~31) + 8 * (thread % 4) + 4 + k].b[0], sum);
    expect_equal("a chain of FMAs", to_bits(got[thread].c[1]), to_bits(sum));
  }
}

int main() {
  check<ShortHalves>(16, 8, f16, f16, f32);
  check<Halves>(16, 16, f16, f16, f32);
  check<ShortAllHalves>(16, 8, f16, f16, f16);
  check<AllHalves>(16, 16, f16, f16, f16);
  check<ShortBfloats>(16, 8, bf16, bf16, f32);
  check<Bfloats>(16, 16, bf16, bf16, f32);
  check<ShortTf32>(16, 4, tf32, tf32, f32);
  check<Tf32>(16, 8, tf32, tf32, f32);
  check<SmallBytes>(8, 16, s8, s8, s32);
  check<Bytes>(16, 32, s8, s8, s32);
  check<MixedBytes>(16, 16, u8, s8, s32);
  check<LimitedBytes>(16, 32, s8, u8, s32);
  check<Nibbles>(16, 64, s4, u4, s32);
  check<CommonBits>(16, 256, b1, b1, s32);
  check<DifferentBits>(8, 128, b1, b1, s32);
  check<SmallDoubles>(8, 4, f64, f64, f64);
  check<Doubles>(16, 16, f64, f64, f64);
  checkQuads<QuadsByRows>(true, f32);
  checkQuads<QuadsByColumns>(false, f16);

  expectOfUniform<LimitedBytes>(0x7f7f7f7f, 0xffffffff, INT32_MAX - 9, INT32_MAX);
  expectOfUniform<Bytes>(0x01010101, 0x01010101, INT32_MAX, 0x8000001f);
  // Denormals count, whatever the flags.
  expectOfUniform<Halves>(0x00010001, 0x3c003c00, 0, to_bits(0x1p-20F));
  expectOfUniform<Bfloats>(0x00010001, 0x3f803f80, 1, to_bits(0x1p-129F) + 1);
  expectOfUniform<AllHalves>(0x00010001, 0x3c003c00, 0x00020002, 0x00120012);
  addDoublesInOrder();
  return finish();
}

// flags: -arch=sm_90
// Each checksum is of the registers that an H200 holds after the loads and the product.
#include "../libraries/checksum.cuh"
#include "elements.cuh"

#include <mma.h>

using namespace nvcuda::wmma;

constexpr int stride = 128, wordsOfAThread = 24;

template <int M, int N, int K, class Factor, class Sum, class OfA, class OfB, class Result>
__global__ void multiply(const char *memory, layout_t layout, Result *results, uint32_t *held) {
  fragment<matrix_a, M, N, K, Factor, OfA> a;
  fragment<matrix_b, M, N, K, Factor, OfB> b;
  fragment<accumulator, M, N, K, Sum> c;
  fragment<accumulator, M, N, K, Result> d;
  using Stored = typename decltype(a)::storage_element_type;
  constexpr int matrixBytes = 32 * stride * 8;
  memory += threadIdx.x / 32 * 3 * matrixBytes;
  load_matrix_sync(a, reinterpret_cast<const Stored *>(memory), stride);
  load_matrix_sync(b, reinterpret_cast<const Stored *>(memory + matrixBytes), stride);
  load_matrix_sync(c, reinterpret_cast<const Sum *>(memory + 2 * matrixBytes), stride, layout);
  if constexpr (K == 128)
    bmma_sync(d, a, b, c);
  else
    mma_sync(d, a, b, c);
  store_matrix_sync(results + threadIdx.x / 32 * M * N, d, layout == mem_row_major ? N : M, layout);
  held += threadIdx.x * wordsOfAThread;
  memcpy(held, a.x, sizeof a.x);
  memcpy(held + 8, b.x, sizeof b.x);
  memcpy(held + 16, d.x, sizeof d.x);
}

static uint64_t checksum = 0;

template <int M, int N, int K, class Factor, class Sum, class OfA, class OfB, class Result = Sum>
void check(Format ofFactors, Format ofSums, layout_t layout) {
  constexpr int matrixBytes = 32 * stride * 8;
  std::vector<char> memory(warps * 3 * matrixBytes);
  std::vector<Matrix> wanted;
  char *next = memory.data();
  auto append = [&](Matrix &matrix, bool byRows) {
    for (int row = 0; row < matrix.rows; ++row)
      for (int column = 0; column < matrix.columns; ++column)
        matrix.put(row, column, next, byRows ? row * stride + column : column * stride + row);
    next += matrixBytes;
  };
  for (int warp = 0; warp < warps; ++warp) {
    Matrix a(ofFactors, M, K), b(ofFactors, N, K), c(ofSums, M, N);
    append(a, std::is_same_v<OfA, row_major>);
    append(b, std::is_same_v<OfB, col_major>);
    append(c, layout == mem_row_major);
    accumulate(c, a, b, K == 128);
    wanted.push_back(c);
  }
  Buffer input(memory);
  Buffer<Result> results(warps * M * N);
  Buffer<uint32_t> held(32 * warps * wordsOfAThread);
  multiply<M, N, K, Factor, Sum, OfA, OfB>
      <<<1, 32 * warps>>>(input.ptr, layout, results.ptr, held.ptr);
  std::vector<Result> got = results.read();
  for (int index = 0; index < warps * M * N; ++index) {
    int own = index % (M * N);
    Matrix &d = wanted[index / (M * N)];
    expect_equal("an element of D", static_cast<int>(got[index]),
                 layout == mem_row_major ? d.at(own / N, own % N) : d.at(own % M, own / M));
  }
  checksum = checksumOf(held.read(), checksum);
}

template <int M, int N> void checkDepth16(uint64_t wanted) {
  check<M, N, 16, half, float, row_major, col_major>(f16, f32, mem_row_major);
  check<M, N, 16, half, half, col_major, row_major>(f16, f16, mem_col_major);
  check<M, N, 16, half, half, row_major, row_major, float>(f16, f16, mem_row_major);
  check<M, N, 16, __nv_bfloat16, float, col_major, col_major>(bf16, f32, mem_col_major);
  check<M, N, 16, signed char, int, row_major, row_major>(s8, s32, mem_row_major);
  check<M, N, 16, unsigned char, int, col_major, col_major>(u8, s32, mem_col_major);
  expect_equal("the registers", checksum, wanted);
}

__global__ void fillAndRound(Log *out) {
  fragment<matrix_a, 8, 8, 32, experimental::precision::s4, row_major> nibbles;
  fill_fragment(nibbles, -3);
  EXPECT_BITS(nibbles.x[0], 0xdddddddd);
  EXPECT(int(nibbles.num_elements), 8);
  EXPECT_BITS(__float_to_tf32(F32(0x3f801000)), 0x3f802000);
  EXPECT_BITS(__float_to_tf32(F32(0xbf800fff)), 0xbf800000);
  EXPECT_BITS(__float_to_tf32(F32(0x7f7fffff)), kInf32);
  EXPECT_BITS(__float_to_tf32(F32(0xffffffff)), 0xffffe000);
  EXPECT_BITS(__float_to_tf32(F32(0x7f800001)), kInf32);
  auto toEven = [&](uint32_t bits) {
    asm("cvt.rn.tf32.f32 %0, %1;" : "=r"(bits) : "f"(F32(bits)));
    return bits;
  };
  EXPECT_BITS(toEven(0x3f801000), 0x3f800000);
  EXPECT_BITS(toEven(0x3f803000), 0x3f804000);
  EXPECT_BITS(toEven(0xff800001), 0x7fffe000);
}

int main() {
  checkDepth16<16, 16>(0x23b695f180cbd58c);
  checkDepth16<32, 8>(0x860dc7d9dce7b50);
  checkDepth16<8, 32>(0xb6f4052f6e86b0eb);
  check<16, 16, 8, precision::tf32, float, row_major, row_major>(tf32, f32, mem_col_major);
  check<16, 16, 8, precision::tf32, float, col_major, col_major>(tf32, f32, mem_row_major);
  check<8, 8, 4, double, double, row_major, row_major>(f64, f64, mem_col_major);
  check<8, 8, 4, double, double, col_major, col_major>(f64, f64, mem_row_major);
  check<8, 8, 32, experimental::precision::s4, int, row_major, col_major>(s4, s32, mem_col_major);
  check<8, 8, 128, experimental::precision::b1, int, row_major, col_major>(b1, s32, mem_row_major);
  expect_equal("the registers", checksum, 0x164411f69096c0cc);
  RUN(fillAndRound);
  return finish();
}

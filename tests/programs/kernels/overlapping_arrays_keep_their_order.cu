// An unrolled loop may load ahead of its stores only where the arrays don't overlap.
#include "check.cuh"

#include <numeric>

constexpr int length = 23;
constexpr int rowSize = 256;

template <int Stride, class In, class Out>
__host__ __device__ void transform(const In *in, Out *out, int count) {
  for (int j = 0; j < count * Stride; j += Stride)
    out[j] = static_cast<Out>(in[j] * 3 + 1);
}

/// Row r writes r - 64 elements away from where it reads.
template <int Stride, class Out>
__host__ __device__ void shiftRow(unsigned *rows, int r, int count) {
  unsigned *in = rows + r * rowSize + 64;
  transform<Stride>(in, reinterpret_cast<Out *>(in) + r - 64, count);
}

template <int Stride, class Out> __global__ void shift(const unsigned *in, Out *out, int count) {
  int r = static_cast<int>(threadIdx.x);
  int start = r * rowSize + 64;
  transform<Stride>(in + start, out + start * static_cast<int>(4 / sizeof(Out)) + r - 64, count);
}

template <int Stride, class Out> void check(const char *what) {
  std::vector<unsigned> want(128 * rowSize);
  std::iota(want.begin(), want.end(), 0);
  Buffer<unsigned> rows(want);
  shift<Stride><<<1, 128>>>(rows.ptr, reinterpret_cast<Out *>(rows.ptr), length);
  for (int r = 0; r < 128; ++r)
    shiftRow<Stride, Out>(want.data(), r, length);
  expect_equal(what, rows.read() == want, true);
}

int main() {
  check<1, unsigned>("neighbours");
  check<4, unsigned>("every fourth");
  check<1, unsigned char>("bytes");
  return finish();
}

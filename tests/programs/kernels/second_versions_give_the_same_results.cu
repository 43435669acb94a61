// A loop or a kernel may have a second version for aligned or separate arrays, or for a flag's
// value. Each body here runs at several offsets, lengths and overlaps, and again on the host.
#include "check.cuh"

constexpr int threads = 64;
constexpr int half = 8192;

#define BODY(Name)                                                                                 \
  struct Name {                                                                                    \
    __host__ __device__ static void run(unsigned *out, const unsigned *in, int n, int t);          \
  };                                                                                               \
  inline __host__ __device__ void Name::run(unsigned *out, const unsigned *in, int n, int t)

BODY(RowSums) {
  unsigned sum = 0;
  for (int j = 0; j < n; ++j)
    sum = sum * 3 + in[t * n + j];
  out[t] = sum;
}

BODY(UnsignedRows) {
  for (unsigned j = 0; j < unsigned(n); ++j)
    out[unsigned(t) * n + j] = in[unsigned(t) * n + j] + j;
}

BODY(Bytes) {
  const auto *bytes = reinterpret_cast<const unsigned char *>(in) + n;
  unsigned sum = 0;
  for (int j = 0; j < n; ++j)
    sum = sum * 5 + bytes[t * 16 + j];
  out[t] = sum;
}

BODY(Structs) {
  unsigned a = in[4 * t + 3], b = in[4 * t], c = in[4 * t + 2], d = in[4 * t + 1];
  out[4 * t + 2] = a + n;
  out[4 * t] = b * c;
  out[4 * t + 3] = c - d;
  out[4 * t + 1] = d ^ a;
}

BODY(SumsInMemory) {
  for (int j = 0; j < n; ++j)
    out[t * 100] += in[t * 100 + j];
}

BODY(ColumnsInPlace) {
  unsigned *element = out + t * 100, carried = *in;
  for (int j = 0; j < 19; ++j, element += n % 5)
    *element = carried = *element * 3 + carried;
}

BODY(FlagsAndCases) {
  unsigned a = 1, b = 2;
  for (int j = 0; j < 9 + n; ++j) {
    unsigned x = n % 2 != 0 ? in[t + j] : in[t + 2 * j] + 1;
    switch (x % 5) {
    case 0:
      a += x;
      break;
    case 1:
    case 4:
      b ^= a;
      break;
    case 3:
      a = b >> 1;
      break;
    default:
      break;
    }
  }
  out[t] = a * 7 + b;
}

BODY(LoadsAfterBranches) {
  if (in[t * 100] % 2 != 0)
    out[t * 100] = n;
  unsigned x = in[t * 100 + 1];
  if (x % 3 != 0)
    out[t * 100 + 1] = x + 1;
  out[t * 100 + 2] = in[t * 100 + 2] + in[t * 100 + 3];
}

template <class Body> __global__ void kernel(unsigned *out, const unsigned *in, int n) {
  Body::run(out, in, n, static_cast<int>(threadIdx.x));
}

/// The output starts `distance` elements after the input.
template <class Body> void check(const char *what, std::initializer_list<int> distances) {
  std::vector<unsigned> start(3 * half);
  for (size_t i = 0; i < start.size(); ++i)
    start[i] = i * 2654435761U >> 7;
  for (int offset : {0, 1, 2}) {
    for (int distance : distances) {
      for (int n : {0, 3, 16, 37, 40}) {
        std::vector<unsigned> want = start;
        Buffer<unsigned> got(start);
        kernel<Body><<<1, threads>>>(got.ptr + offset + distance, got.ptr + offset, n);
        for (int t = 0; t < threads; ++t)
          Body::run(&want[offset + distance], &want[offset], n, t);
        expect_equal(what, got.read() == want, true);
      }
    }
  }
}

int main() {
  check<RowSums>("rows", {half});
  check<UnsignedRows>("unsigned rows", {0, half, half + 1});
  check<Bytes>("bytes", {half});
  check<Structs>("structs", {0, half, half + 2});
  check<SumsInMemory>("sums in memory", {0, 15, 39, 40, half});
  check<ColumnsInPlace>("columns", {half});
  check<FlagsAndCases>("flags and cases", {half});
  check<LoadsAfterBranches>("loads after branches", {1, 2, half});
  return finish();
}

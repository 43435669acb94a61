// flags:
// flags: -ftz=true
// A function of an argument whose range the compiler knows, beside the same function of the same
// argument, hidden. With the argument 32 every float is tried.
#include "check.cuh"

template <class T> __device__ T hidden(T x) {
  volatile T copy = x;
  return copy;
}

/// Keeps the first input at which `line` went wrong.
struct Mismatch {
  int line;
  uint32_t input;
};

template <class T> __device__ bool areSame(T a, T b) {
  return to_bits(a) == to_bits(b) || (isnan(a) && isnan(b));
}

#define SAME(function, argument)                                                                   \
  if (!areSame(function(argument), function(hidden(argument))))                                    \
  return __LINE__

__device__ float inverse(float x) { return 1 / x; }
__device__ float belowNormal(float x) { return x < 0x1p-126F ? 1 : 0; }
__device__ float isPositive(float x) { return x > 0 ? 1 : 0; }
__device__ float isZero(float x) { return x == 0 ? 1 : 0; }
__device__ float isNumber(float x) { return isnan(x) ? 0 : 1; }
__device__ float clamp(float x, float low, float high) { return fminf(fmaxf(x, low), high); }

__device__ int firstWrongLine(float x, uint32_t bits) {
  SAME(rsqrtf, x * x + 0.01F);
  SAME(rsqrtf, fabsf(x) + 0x1p-126F);
  SAME(sqrtf, fabsf(x) + 0x1p-64F);
  SAME(sqrtf, clamp(x, 0x1p-64F, 0x1.fffffep127F));
  SAME(sqrtf, x * x);
  SAME(inverse, clamp(x, 0x1p-64F, 0x1p64F));
  SAME(inverse, clamp(x, -0x1p64F, -0x1p-64F));
  SAME(inverse, 1 + expf(x));
  SAME(expf, -x * x);
  SAME(expf, clamp(x, -200, 50));
  SAME(exp2f, fmaxf(x, -125));
  SAME(logf, 1 + x * x);
  SAME(__log2f, fmaxf(x, 0x1p-126F));
  SAME(sinf, float(bits >> 8) * 0x1p-7F);
  SAME(sinf, float(bits >> 8) * 0x1p-6F);

  // The analysis itself, at its edges: flushing, underflow, cancellation, and NaN from infinities.
  SAME(belowNormal, fabsf(x) + 0x1p-127F);
  SAME(isPositive, fmaxf(x, 0x1p-140F));
  SAME(isPositive, fmaxf(x, 0x1p-100F) * 0x1p-40F);
  SAME(isPositive, expf(clamp(x, -110, 0)));
  SAME(isZero, fmaf(clamp(x, 0x1.000002p0F, 2), 0x1.fffffcp-1F, -1));
  SAME(isNumber, fmaxf(x, 1) * fminf(x, 0));
  SAME(isNumber, cosf(fmaxf(x, 0)));
  SAME(isNumber, logf(clamp(x, -1, 1)));
  if (x >= 0)
    SAME(isZero, copysignf(1, x) + 1);
  if (fabsf(x) < 30) {
    SAME(exp, double(x));
    SAME(cos, x * 1000.);
  }
  SAME(log, (bits + 1.) * 0x1p-32);
  SAME(log, bits * 0x1p-32);
  return 0;
}

/// A sine beside a cosine has the bits of each alone.
template <class T> __device__ bool keepsBits(T x) {
  T sine = sin(x);
  T cosine = cos(x);
  return areSame(sine, sin(hidden(x))) && areSame(cosine, cos(hidden(x)));
}

__global__ void kernel(Mismatch *first, int logCount) {
  uint32_t index = blockIdx.x * blockDim.x + threadIdx.x;
  // Each sign and exponent comes with a fraction of 0, and with others.
  uint32_t bits = logCount == 32 ? index : index << 23 | (index >> 9) * 0x9e3779b9U >> 9;
  float x = from_bits<float>(bits);
  int line = firstWrongLine(x, bits);
  if (!keepsBits(x) || !keepsBits(double(x)) || !keepsBits(index * M_PI_2))
    line = __LINE__;
  if (line != 0 && atomicCAS(&first->line, 0, line) == 0)
    first->input = bits;
}

int main(int argc, char **argv) {
  int logCount = argc > 1 ? int(std::strtol(argv[1], nullptr, 10)) : 12;
  Buffer<Mismatch> first(1);
  kernel<<<1U << (logCount - 8), 256>>>(first.ptr, logCount);
  auto [line, input] = first.read()[0];
  if (line != 0)
    std::printf("line %d differs at %#x\n", line, input);
  expect_equal("the first line that differs", line, 0);
  return finish();
}

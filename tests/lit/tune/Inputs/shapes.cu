#include "my folder/é.cuh"

#define EACH(i, n) for (int i = 0; i < (n); ++i) {
#define END }
#define TWICE(statement) statement statement
#define DEFINE(name) __device__ float name(float x) { return tanf(x); }

DEFINE(defined)

struct Scaled {
  float value;
  __device__ Scaled(float x)
      : value(logf(x)) {
    value += log2f(x);
    value *= log10f(value);
  }
};

__global__ void kernel(float *x, int n) {
  if (n > 0)
    x[0] = sinf(x[0]);
  else if (cosf(x[1]) > 0) x[1] = 2;
  else
    x[2] = expf(x[2]) +  // one statement
           /* on three lines */
           sqrtf(x[3]);
  while (sinf(x[4]) > 0) {
    x[4] = sinf(x[5] + x[4]);
  }
#pragma unroll
  for (int i = 0; i < 4; ++i) x[6 + i] = cosf(x[6 + i]);
  switch (n) {
  case 1: x[10] = sinf(x[10]); break;
  default:
    x[11] = n > 7 ? sinf(x[11]) :
                    cosf(x[11]);
  }
  EACH(i, n)
    x[12 + i] = expf(x[i]) * sqrtf(n);
  END
  TWICE(x[13] = logf(x[13]);
        x[14] = logf(x[14]);)
  x[15] = sinf(x[15]); /* a comment
  that goes on */ x[16] = 1;
  float pair[] = {
      sinf(x[17]),
      cosf(x[18]),
  };
  auto twice = [](float y) {
    return expf(2 * std::cos((y))) + sinf(y / 3) * 2;
  };
#ifdef __CUDA_ARCH__
  x[19] = twice(pair[n & 1]) / x[20];
#else
  x[19] = 0;
#endif
  x[21] = tanhf(x[21]) \
    ;
  x[22] = defined(x[22]) + Scaled(x[23]).value + ratio(x[24], x[25]) + last(x[26]);
  {
#pragma xvcc fp precise
    x[27] = sinf(x[27]) / x[28];
  }
}

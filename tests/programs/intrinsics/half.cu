// flags:
// needs: intrinsics(off) no_nans(off) no_infs(off)
// faults: type
// Every function of __half and __half2 is correctly rounded, in device and host code.
#include <cuda_bf16.h>

using Scalar = __half;
using Pair = __half2;
constexpr int fractionBits = 10;
#define NAME(before, after) before##half##after
#define DUPLICATE __half2half2

#include "sixteen_bits.cuh"

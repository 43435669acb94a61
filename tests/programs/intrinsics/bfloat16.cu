// flags:
// needs: intrinsics(off) no_nans(off) no_infs(off)
// faults: type
// Every function of __nv_bfloat16 and __nv_bfloat162 is correctly rounded, in device and host code.
#include <cuda_bf16.h>

using Scalar = __nv_bfloat16;
using Pair = __nv_bfloat162;
constexpr int fractionBits = 7;
#define NAME(before, after) before##bfloat16##after
#define DUPLICATE __bfloat162bfloat162

#include "sixteen_bits.cuh"

// flags:
// flags: -G
// flags: -ftz=true
//
// 0 - x is +0 where x is, although -x is -0.
#include "check.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

__global__ void kernel(Log *out) {
  EXPECT_BITS(1 / (0.0F - IN(0.0F)), kInf32);
  EXPECT_BITS((0.0F - IN(0.0F)) * IN(2.0F), 0);
  EXPECT_BITS((-IN(0.0F) + 0.0F) * IN(2.0F), 0);
  EXPECT_BITS((0.0 - IN(0.0)) * IN(2.0), 0);
  EXPECT_BITS(float(0.0 - IN(0.0)), 0);
  EXPECT_BITS(__half2float(__hsub(__float2half(0), __float2half(IN(0.0F)))), 0);
  EXPECT_BITS(__high2float(__hsub2(__float2half2_rn(0), __float2half2_rn(IN(0.0F)))), 0);
  EXPECT_BITS(__bfloat162float(__hsub(__float2bfloat16(0), __float2bfloat16(IN(0.0F)))), 0);
}

int main() {
  RUN(kernel);
  return finish();
}

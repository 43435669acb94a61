// flags: -ffast-math
#include "examples/kahan_sum.cu"

// cuRAND's device API for XORWOW, Philox4x32-10 and MRG32k3a. The recurrences are those of the
// papers. The seeding, and the way from bits to reals, were fitted to cuRAND's outputs.
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#include "curand.h"

#include <math.h>

#define __XVCC_RANDOM static inline __host__ __device__

// clang-format off: each needs those before it.
#include "xvcc_random/jumps.h"
#include "xvcc_random/xorwow.h"
#include "xvcc_random/philox.h"
#include "xvcc_random/mrg32k3a.h"
#include "xvcc_random/distributions.h"
#include "xvcc_random/poisson.h"
// clang-format on

#undef __XVCC_RANDOM

#endif

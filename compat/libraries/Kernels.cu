// The libraries' own kernels. The library holds them as data, and loads them when one is needed.
#include "compat/libraries/blas/Epilogue.h"
#include "compat/libraries/blas/Extreme.h"
#include "compat/libraries/blas/Norm.h"
#include "compat/libraries/fft/Packing.h"
#include "compat/libraries/random/Draws.h"

using namespace xvcc::libraries;

static __device__ size_t rank() { return size_t{blockIdx.x} * blockDim.x + threadIdx.x; }

#define XVCC_GENERATOR(name, State)                                                                \
  extern "C" __global__ void seed##name(Seeding seeding) { seedOne<State>(seeding, rank()); }      \
  extern "C" __global__ void draw##name(Draws draws) { drawFromOne<State>(draws, rank()); }
XVCC_GENERATOR(Xorwow, curandStateXORWOW_t)
XVCC_GENERATOR(Philox, curandStatePhilox4_32_10_t)
XVCC_GENERATOR(Mrg, curandStateMRG32k3a_t)

extern "C" __global__ void finishProduct(Epilogue epilogue) { finishElement(epilogue, rank()); }
extern "C" __global__ void sumRows(RowSums sums) { sumRow(sums, rank()); }
extern "C" __global__ void sumSquares(Norm norm) { addSquares(norm, rank()); }
extern "C" __global__ void finishNorm(Norm norm) { takeRoot(norm); }
extern "C" __global__ void findExtremes(Extreme extreme) { findCandidate(extreme, rank()); }
extern "C" __global__ void finishExtreme(Extreme extreme) { chooseCandidate(extreme); }
extern "C" __global__ void pack(Packing packing) { packElement(packing, rank()); }

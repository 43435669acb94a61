// Libraries include this once they have decided which compiler they are under, which makes it the
// place to correct them.
#include_next <cuda_runtime.h>

#if defined(__XVCC__) && defined(__CUDACC__) && defined(EIGEN_COMP_NVCC)
#include "xvcc/libraries/eigen.h"
#endif

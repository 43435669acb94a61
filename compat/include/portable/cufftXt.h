/* cuFFT's calls that take their types as values. xvcc lacks callbacks, and plans for several GPUs.
 */
#ifndef _CUFFTXT_H_
#define _CUFFTXT_H_

#include "cufft.h"

__XVCC_BEGIN_LIBRARY
cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long *n, long long *inEmbed,
                                long long inStride, long long inDistance, cudaDataType inType,
                                long long *outEmbed, long long outStride, long long outDistance,
                                cudaDataType outType, long long batch, size_t *workBytes,
                                cudaDataType executionType);
cufftResult cufftXtExec(cufftHandle plan, void *input, void *output, int direction);
__XVCC_END_LIBRARY

#endif

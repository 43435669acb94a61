/* cuFFT, for C and C++. Link with -lcufft. */
#ifndef _CUFFT_H_
#define _CUFFT_H_

#include "cuComplex.h"
#include "driver_types.h"
#include "xvcc_library.h"

#define CUFFTAPI
#define CUFFT_VER_MAJOR 12
#define CUFFT_VER_MINOR 0
#define CUFFT_VER_PATCH 0
#define CUFFT_VERSION 12000

#define CUFFT_PLAN_NULL (-1)
#define CUFFT_FORWARD (-1)
#define CUFFT_INVERSE 1

/* CUDA 13 no longer has the codes 10, 12 and 15. */
typedef enum cufftResult_t {
  CUFFT_SUCCESS,
  CUFFT_INVALID_PLAN,
  CUFFT_ALLOC_FAILED,
  CUFFT_INVALID_TYPE,
  CUFFT_INVALID_VALUE,
  CUFFT_INTERNAL_ERROR,
  CUFFT_EXEC_FAILED,
  CUFFT_SETUP_FAILED,
  CUFFT_INVALID_SIZE,
  CUFFT_UNALIGNED_DATA,
#if __has_include(<xvcc_cuda12.h>)
  CUFFT_INCOMPLETE_PARAMETER_LIST = 10,
  CUFFT_PARSE_ERROR = 12,
  CUFFT_LICENSE_ERROR = 15,
#endif
  CUFFT_INVALID_DEVICE = 11,
  CUFFT_NO_WORKSPACE = 13,
  CUFFT_NOT_IMPLEMENTED,
  CUFFT_NOT_SUPPORTED = 16,
  CUFFT_MISSING_DEPENDENCY,
  CUFFT_NVRTC_FAILURE,
  CUFFT_NVJITLINK_FAILURE,
  CUFFT_NVSHMEM_FAILURE
} cufftResult;

typedef enum cufftType_t {
  CUFFT_C2C = 0x29,
  CUFFT_R2C = 0x2a,
  CUFFT_C2R = 0x2c,
  CUFFT_Z2Z = 0x69,
  CUFFT_D2Z = 0x6a,
  CUFFT_Z2D = 0x6c,
} cufftType;

typedef int cufftHandle;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;

__XVCC_BEGIN_LIBRARY
#define XVCC_CALL(name, parameters) cufftResult name parameters;
XVCC_CALL(cufftGetVersion, (int *version))
XVCC_CALL(cufftGetProperty, (libraryPropertyType type, int *value))
XVCC_CALL(cufftCreate, (cufftHandle * plan))
XVCC_CALL(cufftDestroy, (cufftHandle plan))
XVCC_CALL(cufftSetStream, (cufftHandle plan, cudaStream_t stream))
XVCC_CALL(cufftSetAutoAllocation, (cufftHandle plan, int allocates))
XVCC_CALL(cufftSetWorkArea, (cufftHandle plan, void *workArea))
XVCC_CALL(cufftGetSize, (cufftHandle plan, size_t *workBytes))
XVCC_CALL(cufftPlan1d, (cufftHandle * plan, int nx, cufftType type, int batch))
XVCC_CALL(cufftPlan2d, (cufftHandle * plan, int nx, int ny, cufftType type))
XVCC_CALL(cufftPlan3d, (cufftHandle * plan, int nx, int ny, int nz, cufftType type))
XVCC_CALL(cufftPlanMany,
          (cufftHandle * plan, int rank, int *n, int *inEmbed, int inStride, int inDistance,
           int *outEmbed, int outStride, int outDistance, cufftType type, int batch))
XVCC_CALL(cufftMakePlan1d, (cufftHandle plan, int nx, cufftType type, int batch, size_t *workBytes))
XVCC_CALL(cufftMakePlan2d, (cufftHandle plan, int nx, int ny, cufftType type, size_t *workBytes))
XVCC_CALL(cufftMakePlan3d,
          (cufftHandle plan, int nx, int ny, int nz, cufftType type, size_t *workBytes))
XVCC_CALL(cufftMakePlanMany, (cufftHandle plan, int rank, int *n, int *inEmbed, int inStride,
                              int inDistance, int *outEmbed, int outStride, int outDistance,
                              cufftType type, int batch, size_t *workBytes))
XVCC_CALL(cufftMakePlanMany64,
          (cufftHandle plan, int rank, long long *n, long long *inEmbed, long long inStride,
           long long inDistance, long long *outEmbed, long long outStride, long long outDistance,
           cufftType type, long long batch, size_t *workBytes))
XVCC_CALL(cufftGetSize1d, (cufftHandle plan, int nx, cufftType type, int batch, size_t *workBytes))
XVCC_CALL(cufftGetSize2d, (cufftHandle plan, int nx, int ny, cufftType type, size_t *workBytes))
XVCC_CALL(cufftGetSize3d,
          (cufftHandle plan, int nx, int ny, int nz, cufftType type, size_t *workBytes))
XVCC_CALL(cufftGetSizeMany, (cufftHandle plan, int rank, int *n, int *inEmbed, int inStride,
                             int inDistance, int *outEmbed, int outStride, int outDistance,
                             cufftType type, int batch, size_t *workBytes))
XVCC_CALL(cufftGetSizeMany64,
          (cufftHandle plan, int rank, long long *n, long long *inEmbed, long long inStride,
           long long inDistance, long long *outEmbed, long long outStride, long long outDistance,
           cufftType type, long long batch, size_t *workBytes))
XVCC_CALL(cufftEstimate1d, (int nx, cufftType type, int batch, size_t *workBytes))
XVCC_CALL(cufftEstimate2d, (int nx, int ny, cufftType type, size_t *workBytes))
XVCC_CALL(cufftEstimate3d, (int nx, int ny, int nz, cufftType type, size_t *workBytes))
XVCC_CALL(cufftEstimateMany,
          (int rank, int *n, int *inEmbed, int inStride, int inDistance, int *outEmbed,
           int outStride, int outDistance, cufftType type, int batch, size_t *workBytes))
XVCC_CALL(cufftExecC2C,
          (cufftHandle plan, cufftComplex *input, cufftComplex *output, int direction))
XVCC_CALL(cufftExecR2C, (cufftHandle plan, cufftReal *input, cufftComplex *output))
XVCC_CALL(cufftExecC2R, (cufftHandle plan, cufftComplex *input, cufftReal *output))
XVCC_CALL(cufftExecZ2Z,
          (cufftHandle plan, cufftDoubleComplex *input, cufftDoubleComplex *output, int direction))
XVCC_CALL(cufftExecD2Z, (cufftHandle plan, cufftDoubleReal *input, cufftDoubleComplex *output))
XVCC_CALL(cufftExecZ2D, (cufftHandle plan, cufftDoubleComplex *input, cufftDoubleReal *output))
#undef XVCC_CALL
__XVCC_END_LIBRARY

#endif

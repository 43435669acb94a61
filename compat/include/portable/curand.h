/* cuRAND's host API, for C and C++. Link with -lcurand. */
#ifndef CURAND_H_
#define CURAND_H_

#include "cuda_runtime.h"
#include "xvcc_library.h"

#define CURANDAPI
#define CURAND_VER_MAJOR 10
#define CURAND_VER_MINOR 4
#define CURAND_VER_PATCH 0
#define CURAND_VERSION 10400

typedef enum curandStatus {
  CURAND_STATUS_SUCCESS = 0,
  CURAND_STATUS_VERSION_MISMATCH = 100,
  CURAND_STATUS_NOT_INITIALIZED,
  CURAND_STATUS_ALLOCATION_FAILED,
  CURAND_STATUS_TYPE_ERROR,
  CURAND_STATUS_OUT_OF_RANGE,
  CURAND_STATUS_LENGTH_NOT_MULTIPLE,
  CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
  CURAND_STATUS_LAUNCH_FAILURE = 201,
  CURAND_STATUS_PREEXISTING_FAILURE,
  CURAND_STATUS_INITIALIZATION_FAILED,
  CURAND_STATUS_ARCH_MISMATCH,
  CURAND_STATUS_INTERNAL_ERROR = 999
} curandStatus_t;

typedef enum curandRngType {
  CURAND_RNG_TEST = 0,
  CURAND_RNG_PSEUDO_DEFAULT = 100,
  CURAND_RNG_PSEUDO_XORWOW,
  CURAND_RNG_PSEUDO_MRG32K3A = 121,
  CURAND_RNG_PSEUDO_MTGP32 = 141,
  CURAND_RNG_PSEUDO_MT19937,
  CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
  CURAND_RNG_QUASI_DEFAULT = 200,
  CURAND_RNG_QUASI_SOBOL32,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
  CURAND_RNG_QUASI_SOBOL64,
  CURAND_RNG_QUASI_SCRAMBLED_SOBOL64
} curandRngType_t;

typedef enum curandOrdering {
  CURAND_ORDERING_PSEUDO_BEST = 100,
  CURAND_ORDERING_PSEUDO_DEFAULT,
  CURAND_ORDERING_PSEUDO_SEEDED,
  CURAND_ORDERING_PSEUDO_LEGACY,
  CURAND_ORDERING_PSEUDO_DYNAMIC,
  CURAND_ORDERING_QUASI_DEFAULT = 201
} curandOrdering_t;

typedef struct curandGenerator_st *curandGenerator_t;

__XVCC_BEGIN_LIBRARY
#define XVCC_CALL(name, parameters) curandStatus_t name parameters;
XVCC_CALL(curandGetVersion, (int *version))
XVCC_CALL(curandGetProperty, (libraryPropertyType type, int *value))
XVCC_CALL(curandCreateGenerator, (curandGenerator_t * generator, curandRngType_t type))
XVCC_CALL(curandCreateGeneratorHost, (curandGenerator_t * generator, curandRngType_t type))
XVCC_CALL(curandDestroyGenerator, (curandGenerator_t generator))
XVCC_CALL(curandSetStream, (curandGenerator_t generator, cudaStream_t stream))
XVCC_CALL(curandSetPseudoRandomGeneratorSeed,
          (curandGenerator_t generator, unsigned long long seed))
XVCC_CALL(curandSetGeneratorOffset, (curandGenerator_t generator, unsigned long long offset))
XVCC_CALL(curandSetGeneratorOrdering, (curandGenerator_t generator, curandOrdering_t ordering))
XVCC_CALL(curandSetQuasiRandomGeneratorDimensions, (curandGenerator_t generator, unsigned count))
XVCC_CALL(curandGenerateSeeds, (curandGenerator_t generator))
XVCC_CALL(curandGenerate, (curandGenerator_t generator, unsigned *output, size_t count))
XVCC_CALL(curandGenerateLongLong,
          (curandGenerator_t generator, unsigned long long *output, size_t count))
XVCC_CALL(curandGenerateUniform, (curandGenerator_t generator, float *output, size_t count))
XVCC_CALL(curandGenerateUniformDouble, (curandGenerator_t generator, double *output, size_t count))
XVCC_CALL(curandGenerateNormal,
          (curandGenerator_t generator, float *output, size_t count, float mean, float deviation))
XVCC_CALL(curandGenerateNormalDouble, (curandGenerator_t generator, double *output, size_t count,
                                       double mean, double deviation))
XVCC_CALL(curandGenerateLogNormal,
          (curandGenerator_t generator, float *output, size_t count, float mean, float deviation))
XVCC_CALL(curandGenerateLogNormalDouble, (curandGenerator_t generator, double *output, size_t count,
                                          double mean, double deviation))
XVCC_CALL(curandGeneratePoisson,
          (curandGenerator_t generator, unsigned *output, size_t count, double mean))
#undef XVCC_CALL
__XVCC_END_LIBRARY

#endif

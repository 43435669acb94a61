/* The types of the pointers that cuGetProcAddress gives. */
#ifndef CUDATYPEDEFS_H
#define CUDATYPEDEFS_H

#include "cuda.h"

#define XVCC_DRIVER_CALL(name, since, parameters)                                                  \
  typedef CUresult(*PFN_##name##_v##since) parameters;                                             \
  typedef PFN_##name##_v##since PFN_##name;
#include "xvcc_driver.def"

#endif

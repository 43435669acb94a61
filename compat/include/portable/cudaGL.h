/* Sharing with OpenGL. Its calls are in cuda.h, and return CUDA_ERROR_NOT_SUPPORTED. */
#ifndef CUDAGL_H
#define CUDAGL_H

#include "cuda.h"

#include <GL/gl.h>

typedef enum CUGLDeviceList_enum {
  CU_GL_DEVICE_LIST_ALL = 1,
  CU_GL_DEVICE_LIST_CURRENT_FRAME,
  CU_GL_DEVICE_LIST_NEXT_FRAME
} CUGLDeviceList;

#endif

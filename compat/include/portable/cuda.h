// Many programs include this only for the version. The driver API itself is NVIDIA's alone, so a
// use of it is an undeclared name.
#ifndef __XVCC_CUDA_H__
#define __XVCC_CUDA_H__

#include <stdint.h>
#include <stdlib.h>

#define CUDA_VERSION 13000

#endif

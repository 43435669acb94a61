// Starts every CUDA file that is built without the toolkit's headers.
#pragma once
#pragma clang system_header

#include "../common/xvcc/cuda/compiler.h"

#include "../common/xvcc/cuda/c_library.h"

#include "cuda_runtime.h"

#include "../common/xvcc/cuda/device_functions.h"

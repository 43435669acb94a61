// The runtime API that kernels can call with -rdc=true. This comes before <cuda_runtime.h>.
#pragma once

#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <builtin_types.h>

// The toolkit shows it to the device side alone, but clang's host side checks kernels' calls too.
#pragma push_macro("__CUDA_ARCH__")
#ifndef __CUDA_ARCH__
#define __CUDA_ARCH__ 750
#endif
#include <cuda_device_runtime_api.h>
#pragma pop_macro("__CUDA_ARCH__")
#undef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__

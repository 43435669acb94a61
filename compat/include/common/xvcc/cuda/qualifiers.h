// The qualifiers that clang would ignore. This follows crt/host_defines.h and corrects it.
#pragma once

// The section only marks the variable, for the host pass and for xvcc-device.
#undef __managed__
#define __managed__ __attribute__((device, section("xvcc.managed")))

// xvcc-device turns these annotations into attributes of the kernel.
#undef __maxnreg__
#undef __cluster_dims__
#ifdef __CUDA_ARCH__
#define __maxnreg__(count) __attribute__((annotate("nvvm.maxnreg", count)))
#define __cluster_dims__(...) __attribute__((annotate("nvvm.cluster_dim", ##__VA_ARGS__)))
#else
#define __maxnreg__(count)
#define __cluster_dims__(...)
#endif

#undef __local_maxnreg__
#define __local_maxnreg__(count) _Pragma("GCC error \"xvcc does not support __local_maxnreg__\"")
#undef __block_size__
#define __block_size__(...) _Pragma("GCC error \"xvcc does not support __block_size__\"")

#undef __nv_pure__
#define __nv_pure__ __attribute__((__pure__))
#undef __inline_hint__
#define __inline_hint__ inline

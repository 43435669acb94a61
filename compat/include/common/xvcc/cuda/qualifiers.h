// The qualifiers that clang would ignore. This follows crt/host_defines.h and corrects it.
#pragma once

#undef __managed__
#define __managed__                                                                                \
  _Pragma("GCC error \"xvcc does not support __managed__ variables; use cudaMallocManaged\"")
#undef __maxnreg__
#define __maxnreg__(count)                                                                         \
  _Pragma("GCC error \"xvcc does not support __maxnreg__; use __launch_bounds__\"")
#undef __local_maxnreg__
#define __local_maxnreg__(count) _Pragma("GCC error \"xvcc does not support __local_maxnreg__\"")
#undef __cluster_dims__
#define __cluster_dims__(...)                                                                      \
  _Pragma("GCC error \"xvcc does not support __cluster_dims__; use cudaLaunchKernelEx\"")
#undef __block_size__
#define __block_size__(...) _Pragma("GCC error \"xvcc does not support __block_size__\"")

#undef __nv_pure__
#define __nv_pure__ __attribute__((__pure__))
#undef __inline_hint__
#define __inline_hint__ inline

// RUN: xvcc --offload-arch=cpu -arch=sm_60 -fsyntax-only -ffast-math -rdc=true --extended-lambda \
// RUN:   -Xcompiler -DFROM_HOST_FLAGS -DTEXT='"a, b"',SECOND=2 -Xarch_device -DDEVICE_SIDE %s
#if !defined(__XVCC__) || !defined(__NVCC__) || !defined(__CUDACC_RDC__) ||                        \
    !defined(__CUDACC_EXTENDED_LAMBDA__) || !defined(FROM_HOST_FLAGS) || !defined(__FAST_MATH__)
#error "a macro is missing"
#endif
#if defined(__CUDA_ARCH__) != defined(DEVICE_SIDE) || (defined(__CUDA_ARCH__) && __CUDA_ARCH__ != 600)
#error "the sides are mixed up"
#endif
static_assert(__FINITE_MATH_ONLY__ == 1 && __CUDA_ARCH_LIST__ == 600);
static_assert(sizeof(TEXT) == 5 && SECOND == 2);

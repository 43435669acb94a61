// libcu++ opens NVIDIA's driver to get cuGetProcAddress. Here it gets that of xvcc's runtime.
#pragma once
#pragma GCC system_header

#include <cuda.h>
#include <dlfcn.h>

inline void *__xvcc_proc_address() { return reinterpret_cast<void *>(&cuGetProcAddress); }

#define dlopen(name, flags) __xvcc_proc_address()
#define dlsym(library, name) __xvcc_proc_address()
#include_next <cuda/__driver/driver_api.h>
#undef dlopen
#undef dlsym

#include "ports/nvidia/runtime/Cuda.h"

#include <dlfcn.h>

namespace xvcc::runtime::cuda {
namespace {

template <class Function> void bind(Function &function, void *handle, const char *name) {
  function = reinterpret_cast<Function>(dlsym(handle, name));
  if (!function)
    throw Failure{Status::InsufficientDriver,
                  std::string("NVIDIA's driver has no ") + name + ": install a newer one"};
}

} // namespace

const Library &library() {
  static const Library loaded = [] {
    void *handle = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!handle)
      throw Failure{Status::InsufficientDriver,
                    "NVIDIA's driver (libcuda.so.1) was not found: install it"};
    Library functions;
#define XVCC_BIND(name, version, ...) bind(functions.name, handle, "cu" #name #version);
    XVCC_CUDA_FUNCTIONS(XVCC_BIND)
#undef XVCC_BIND
    return functions;
  }();
  return loaded;
}

const Library &in(Handle context) {
  // If this fails, so does the call that follows.
  library().CtxSetCurrent(context);
  return library();
}

void check(Result result) {
  if (result != 0)
    throw Failure{static_cast<Status>(result)};
}

bool isDone(Result result) {
  if (static_cast<Status>(result) == Status::NotReady)
    return false;
  check(result);
  return true;
}

} // namespace xvcc::runtime::cuda

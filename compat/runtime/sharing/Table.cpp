// This copy's function for each entry point, in the order of EntryPoints.S.
#include "compat/runtime/core/Handles.h"
#include "compat/runtime/cuda/Alias.h"

using namespace xvcc::runtime;

namespace {

/// What a file that is built with --default-stream per-thread calls in place of `function`.
template <auto function> struct PerThreadTwin;

template <class Result, class... Parameters, Result (*function)(Parameters...)>
struct PerThreadTwin<function> {
  static Result call(Parameters... arguments) {
    PerThreadDefaultStream scope;
    return function(arguments...);
  }
};

} // namespace

extern "C" const void *const xvccOwnTable[] = {
#define XVCC_CALL(Result, name, parameters) reinterpret_cast<const void *>(&(name)),
#define XVCC_STREAM_CALL(Result, name, suffix, parameters)                                         \
  XVCC_CALL(, name, ) XVCC_CALL(, PerThreadTwin<name>::call, )
#define XVCC_COMPILER_CALL XVCC_CALL
#include "compat/runtime/api.def"
#define XVCC_ADDRESS(...) reinterpret_cast<const void *>(+(__VA_ARGS__)),
#define XVCC_TWINS(...) XVCC_ADDRESS(__VA_ARGS__) XVCC_ADDRESS(PerThreadTwin<__VA_ARGS__>::call)
#define XVCC_DRIVER_CALL(name, since, parameters) XVCC_TWINS(name)
#define XVCC_DRIVER_ALIAS(name, since, parameters, call, gate)                                     \
  XVCC_TWINS(Alias<decltype(name), call, gate>::pass)
#define XVCC_DRIVER_LACKS(name, since, parameters, feature) XVCC_ADDRESS(name) XVCC_ADDRESS(name)
#include "compat/runtime/driver.def"
};

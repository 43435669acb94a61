// A call of the driver API that differs from one of the runtime API only in the names of its types.
#pragma once

#include "compat/runtime/cuda/Api.h"

namespace xvcc::runtime {

template <class Signature, auto call, auto gate> struct Alias;

template <class... Given, class... Taken, cudaError_t (*call)(Taken...), auto gate>
struct Alias<CUresult(Given...), call, gate> {
  static CUresult pass(Given... arguments) {
    auto body = [&] { return call(retyped<Taken>(arguments)...); };
    return (bringsContext(arguments) || ...) ? initialized(body) : gate(body);
  }

private:
  static bool bringsContext(CUstream stream) { return !isDefaultStream(stream); }
  static bool bringsContext(auto) { return false; }
};

} // namespace xvcc::runtime

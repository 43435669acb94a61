// Kernels that use another device's memory. The driver's access, once given, lasts until a reset:
// a pool may still need it after the program has disabled its own.
#include "compat/runtime/core/Platform.h"
#include "compat/runtime/cudart/Api.h"

using namespace xvcc::runtime;

cudaError_t cudaDeviceCanAccessPeer(int *canAccess, int device, int peer) {
  return guard([&] { out(canAccess) = contextAt(device).canAccess(contextAt(peer)); });
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, cudaDeviceP2PAttr attribute, int device,
                                      int peer) {
  return guard([&] {
    require(&contextAt(device) != &contextAt(peer), cudaErrorInvalidDevice);
    require(attribute >= cudaDevP2PAttrPerformanceRank &&
            attribute <= cudaDevP2PAttrOnlyPartialNativeAtomicSupported);
    out(value) = (attribute == cudaDevP2PAttrAccessSupported ||
                  attribute == cudaDevP2PAttrCudaArrayAccessSupported) &&
                 contextAt(device).canAccess(contextAt(peer));
  });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return guard([&] {
    Context &context = currentContext();
    require(flags == 0);
    require(context.canAccess(contextAt(peer)), cudaErrorPeerAccessUnsupported);
    context.device().allowAccess(contextAt(peer).device());
    require(contextAt(peer).visitors.add(context.ordinal), cudaErrorPeerAccessAlreadyEnabled);
  });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return guard([&] {
    require(contextAt(peer).visitors.remove(currentContext().ordinal),
            cudaErrorPeerAccessNotEnabled);
  });
}

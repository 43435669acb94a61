// The checked copies and fills of one call.
#pragma once

#include "compat/runtime/core/Queue.h"

namespace xvcc::runtime {

/// As with NVIDIA's runtime, the host waits for earlier work in the queue only if it must, since
/// that work may be waiting for the host.
class Transfer {
public:
  /// `waits` is for a call that is not asynchronous.
  Transfer(std::shared_ptr<Queue> queue, bool waits) : queue(std::move(queue)), waits(waits) {}

  void copy(Copy copy, cudaMemcpyKind kind);
  void fill(Fill fill);
  void finish();

private:
  void decideOnWaiting(bool staysOnDevice);
  void stage(Copy copy);

  std::shared_ptr<Queue> queue;
  bool waits;
  bool isFirst = true;
};

inline bool writesDevice(cudaMemcpyKind kind) {
  return kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
}

inline bool readsDevice(cudaMemcpyKind kind) {
  return kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
}

} // namespace xvcc::runtime

#include "compat/runtime/Platform.h"

using namespace xvcc::runtime;

cudaError_t cudaStreamCreate(cudaStream_t *stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  return guard([&] {
    require(stream && flags <= cudaStreamNonBlocking);
    StreamKind kind = flags == cudaStreamDefault ? StreamKind::Blocking : StreamKind::NonBlocking;
    *stream = Streams::instance().add(currentContext().createStream(kind));
  });
}

// A priority is clamped to the device's range, which is 0 alone.
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return guard([&] {
    findStream(stream);
    require(Streams::instance().take(stream) != nullptr, cudaErrorInvalidResourceHandle);
  });
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) {
  return guard([&] { out(flags) = findStream(stream)->flags; });
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority) {
  return guard([&] {
    findStream(stream);
    out(priority) = 0;
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status) {
  return guard([&] {
    findStream(stream);
    out(status) = cudaStreamCaptureStatusNone;
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return guardQuery([&] { return findStream(stream)->stream->isDone(); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return guard([&] { findStream(stream)->stream->synchronize(); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return guard([&] {
    require(flags == cudaEventWaitDefault);
    std::shared_ptr<EventRecord> awaited = findEvent(event);
    std::shared_ptr<StreamRecord> waiter = findStream(stream);
    if (awaited->recorded)
      waiter->stream->wait(*awaited->event);
  });
}

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *data,
                                  unsigned flags) {
  return guard([&] {
    require(callback && flags == 0);
    findStream(stream)->stream->call(
        [=](Status status) { callback(stream, static_cast<cudaError_t>(status), data); });
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *data) {
  return guard([&] {
    require(function != nullptr);
    findStream(stream)->stream->call([=](Status status) {
      if (status == Status::Success)
        function(data);
    });
  });
}

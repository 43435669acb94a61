#include "compat/runtime/Handles.h"

#include "compat/runtime/Platform.h"

namespace xvcc::runtime {
namespace {

/// What cudaStreamPerThread means on each device.
class ThreadStreams {
public:
  ~ThreadStreams() {
    for (const auto &[context, handle] : handles)
      Streams::instance().take(handle);
    ended = true;
  }

  std::shared_ptr<StreamRecord> on(Context &context) {
    cudaStream_t &handle = handles[&context];
    std::shared_ptr<StreamRecord> record = Streams::instance().find(handle);
    if (!record) {
      record = context.createStream(StreamKind::Blocking);
      handle = Streams::instance().add(record);
    }
    return record;
  }

  /// The destructors of statics run after those of the main thread's own objects.
  static inline thread_local bool ended = false;

private:
  std::unordered_map<Context *, cudaStream_t> handles;
};

template <class Record> std::shared_ptr<Record> checked(std::shared_ptr<Record> record) {
  require(record != nullptr, cudaErrorInvalidResourceHandle);
  use(*record->context);
  return record;
}

} // namespace

std::shared_ptr<StreamRecord> findStream(cudaStream_t handle) {
  if (handle == cudaStreamPerThread && !ThreadStreams::ended) {
    static thread_local ThreadStreams streams;
    return streams.on(currentContext());
  }
  if (!handle || handle == cudaStreamLegacy || handle == cudaStreamPerThread)
    return currentContext().legacyStream();
  return checked(Streams::instance().find(handle));
}

std::shared_ptr<EventRecord> findEvent(cudaEvent_t handle) {
  return checked(Events::instance().find(handle));
}

} // namespace xvcc::runtime

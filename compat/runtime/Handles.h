// Streams and events. A handle is looked up before it is used, so a stale one is an error.
#pragma once

#include "compat/runtime/Errors.h"
#include "compat/runtime/Singleton.h"

#include <atomic>
#include <mutex>
#include <unordered_map>

namespace xvcc::runtime {

class Context;

struct StreamRecord {
  Context *context;
  std::unique_ptr<Stream> stream;
  unsigned flags = cudaStreamDefault;
};

struct EventRecord {
  Context *context;
  std::unique_ptr<Event> event;
  bool timed;
  std::atomic<bool> recorded = false;
};

template <class Handle, class Record> class Handles {
public:
  static Handles &instance() { return singleton<Handles>(); }

  Handle add(std::shared_ptr<Record> record) {
    std::scoped_lock lock(mutex);
    auto handle = reinterpret_cast<Handle>(nextHandle += alignof(std::max_align_t));
    records.emplace(handle, std::move(record));
    return handle;
  }

  /// Null if there is none.
  std::shared_ptr<Record> find(Handle handle) {
    std::scoped_lock lock(mutex);
    auto found = records.find(handle);
    return found == records.end() ? nullptr : found->second;
  }

  /// The record is returned so that it is destroyed outside the lock.
  std::shared_ptr<Record> take(Handle handle) {
    std::scoped_lock lock(mutex);
    auto node = records.extract(handle);
    return node ? std::move(node.mapped()) : nullptr;
  }

  void removeAll(const Context &context) {
    std::scoped_lock lock(mutex);
    std::erase_if(records, [&](const auto &entry) { return entry.second->context == &context; });
  }

private:
  std::mutex mutex;
  uintptr_t nextHandle = 0x1000;
  std::unordered_map<Handle, std::shared_ptr<Record>> records;
};

using Streams = Handles<cudaStream_t, StreamRecord>;
using Events = Handles<cudaEvent_t, EventRecord>;

/// The stream that `handle` means on this thread, on a device that has not failed.
std::shared_ptr<StreamRecord> findStream(cudaStream_t handle);
std::shared_ptr<EventRecord> findEvent(cudaEvent_t handle);

} // namespace xvcc::runtime

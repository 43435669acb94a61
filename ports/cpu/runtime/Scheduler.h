// Streams and events on the CPU.
#pragma once

#include "ports/cpu/executor/Executor.h"
#include "ports/cpu/runtime/WorkQueue.h"

#include <atomic>

namespace xvcc::cpu {

/// What all the streams of the device share.
class Scheduler {
public:
  explicit Scheduler(Executor &executor) : executor(executor) {}

  std::unique_ptr<runtime::Stream> createStream(runtime::StreamKind kind);
  std::unique_ptr<runtime::Event> createEvent();
  void synchronize();
  void reset() { status = runtime::Status::Success; }

private:
  class CpuStream;
  class CpuEvent;

  struct Entry {
    std::weak_ptr<WorkQueue> queue;
    runtime::StreamKind kind;
  };

  /// The unfinished work that a new task of such a stream must wait for.
  std::vector<WorkQueue::Point> predecessors(runtime::StreamKind kind);
  std::vector<WorkQueue::Point>
  unfinishedWork(const std::function<bool(runtime::StreamKind)> &counts);
  /// Prints the kernels' output, and throws if one of them failed.
  void reportProgress();

  Executor &executor;
  std::atomic<runtime::Status> status = runtime::Status::Success;
  std::mutex mutex;
  std::vector<Entry> streams;
};

} // namespace xvcc::cpu

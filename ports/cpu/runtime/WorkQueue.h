// The tasks of one stream, run in order. The queue has a thread of its own, but a host thread
// that waits for a task runs it itself if that one has not begun, which saves two wake-ups.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>

namespace xvcc::cpu {

class WorkQueue : public std::enable_shared_from_this<WorkQueue> {
public:
  /// Reached once the queue has run that many tasks.
  struct Point {
    std::shared_ptr<WorkQueue> queue;
    uint64_t tasks = 0;

    bool isReached() const { return !queue || queue->hasRun(tasks); }
    void wait() const {
      if (queue)
        queue->runUntil(tasks);
    }
  };

  /// A user's ThreadSanitizer can't see the reference counts of this library. It sees that the
  /// destructor takes the lock, and that the queue's memory goes at once.
  static std::shared_ptr<WorkQueue> create() { return std::make_unique<WorkQueue>(); }
  ~WorkQueue() { std::scoped_lock lock(mutex); }

  /// With `willWait`, the caller promises to wait for the task, so nothing is woken.
  Point push(std::function<void()> task, bool willWait);
  Point end();
  /// The queue's thread ends when it has run what is left.
  void close();

private:
  bool hasRun(uint64_t tasks);
  void runUntil(uint64_t tasks);
  void runNext(std::unique_lock<std::mutex> &lock);
  void serve();

  std::mutex mutex;
  std::condition_variable workArrived;
  std::condition_variable taskEnded;
  std::deque<std::function<void()>> waiting;
  uint64_t pushed = 0;
  uint64_t finished = 0;
  bool isRunning = false;
  bool hasThread = false;
  bool isClosed = false;
};

} // namespace xvcc::cpu

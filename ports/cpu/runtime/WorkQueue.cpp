#include "ports/cpu/runtime/WorkQueue.h"

#include <thread>

namespace xvcc::cpu {

WorkQueue::Point WorkQueue::push(std::function<void()> task, bool willWait) {
  std::scoped_lock lock(mutex);
  if (!willWait && !hasThread) {
    std::thread([self = shared_from_this()] { self->serve(); }).detach();
    hasThread = true;
  }
  waiting.push_back(std::move(task));
  if (!willWait)
    workArrived.notify_one();
  return {shared_from_this(), ++pushed};
}

WorkQueue::Point WorkQueue::end() {
  std::scoped_lock lock(mutex);
  return {shared_from_this(), pushed};
}

void WorkQueue::close() {
  std::scoped_lock lock(mutex);
  isClosed = true;
  workArrived.notify_one();
}

bool WorkQueue::hasRun(uint64_t tasks) {
  std::scoped_lock lock(mutex);
  return finished >= tasks;
}

void WorkQueue::runNext(std::unique_lock<std::mutex> &lock) {
  std::function<void()> task = std::move(waiting.front());
  waiting.pop_front();
  isRunning = true;
  lock.unlock();
  task();
  task = nullptr;
  lock.lock();
  isRunning = false;
  ++finished;
  taskEnded.notify_all();
}

void WorkQueue::runUntil(uint64_t tasks) {
  std::unique_lock lock(mutex);
  while (finished < tasks)
    if (isRunning)
      taskEnded.wait(lock);
    else
      runNext(lock);
  if (!waiting.empty() || isClosed)
    workArrived.notify_one();
}

void WorkQueue::serve() {
  std::unique_lock lock(mutex);
  while (!isClosed || !waiting.empty())
    if (isRunning || waiting.empty())
      workArrived.wait(lock);
    else
      runNext(lock);
}

} // namespace xvcc::cpu

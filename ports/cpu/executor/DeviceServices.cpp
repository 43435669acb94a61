#include "ports/cpu/executor/DeviceServices.h"

#include "ports/common/runtime/DevicePrintf.h"
#include "ports/cpu/executor/WarpOperations.h"
#include "ports/cpu/executor/Worker.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <unordered_map>
#include <xmmintrin.h>

namespace xvcc::cpu {
namespace {

using runtime::Status;

/// As on a GPU, output waits for the host to synchronise, unless there is this much of it.
constexpr size_t maxPendingOutput = 1 << 20;
constexpr size_t defaultHeapLimit = 8 << 20;

struct Output {
  std::mutex mutex;
  std::string pending;
};

struct Heap {
  std::mutex mutex;
  std::unordered_map<void *, size_t> sizes;
  size_t used = 0;
  size_t limit = defaultHeapLimit;
};

// Never destroyed, since kernels may run while the process ends.
Output &output = *new Output;
Heap &heap = *new Heap;

int print(const char *format, const std::byte *arguments) {
  unsigned kernelMode = _mm_getcsr();
  _mm_setcsr(ieeeMode);
  std::string text;
  int argumentCount = runtime::formatDevicePrintf(text, format, arguments);
  _mm_setcsr(kernelMode);

  std::unique_lock lock(output.mutex);
  bool isFull = output.pending.append(text).size() > maxPendingOutput;
  lock.unlock();
  if (isFull)
    flushDeviceOutput();
  return argumentCount;
}

void failAssertion(const char *condition, const char *file, uint32_t line, const char *function,
                   size_t) {
  Worker &worker = Worker::running();
  auto [x, y, z, rank] = worker.block().thread;
  std::fputs(
      runtime::formatAssertion(condition, file, line, function, worker.block().index, {x, y, z})
          .c_str(),
      stderr);
  worker.abandon(Status::Assertion);
}

void *obtain(size_t size) {
  sanitizer::Ledger &ledger = sanitizer::Ledger::instance();
  void *memory = ledger.guards() ? ledger.allocate(size, "device heap memory") : std::malloc(size);
  Worker::running().checks.types.forget(static_cast<std::byte *>(memory), size);
  return memory;
}

void giveBack(void *memory) {
  sanitizer::Ledger &ledger = sanitizer::Ledger::instance();
  return ledger.guards() ? ledger.release(memory) : std::free(memory);
}

void *allocate(size_t size) {
  std::scoped_lock lock(heap.mutex);
  void *memory = size > heap.limit || heap.used > heap.limit - size ? nullptr : obtain(size);
  if (memory) {
    heap.sizes.emplace(memory, size);
    heap.used += size;
  }
  return memory;
}

void release(void *memory) {
  if (!memory)
    return;
  std::unique_lock lock(heap.mutex);
  auto found = heap.sizes.find(memory);
  if (found == heap.sizes.end()) {
    lock.unlock();
    Worker::running().abandon(Status::IllegalAddress);
  }
  heap.used -= found->second;
  heap.sizes.erase(found);
  giveBack(memory);
}

uint64_t nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

Fibers &fibers() { return Worker::running().fibers(); }

} // namespace

constinit const Services deviceServices = {
    .block = [] { return &Worker::running().block(); },
    .barrier = [](uint32_t id, uint32_t count, uint32_t waits,
                  uint32_t vote) { return fibers().barrier(id, count, waits != 0, vote != 0); },
    .warp = [](WarpOperation operation, uint32_t mask, uint64_t value,
               uint32_t operand) { return fibers().meetWarp(operation, mask, value, operand); },
    .combineWarp = combineWarp,
    .yield = [] { fibers().yield(); },
    .exitThread = [] { fibers().exitThread(); },
    .trap = [] { Worker::running().abandon(Status::LaunchFailure); },
    .failAssertion = failAssertion,
    .print = print,
    .allocate = allocate,
    .release = release,
    .nanoseconds = nanoseconds,
};

void flushDeviceOutput() {
  std::scoped_lock lock(output.mutex);
  if (output.pending.empty())
    return;
  std::fwrite(output.pending.data(), 1, output.pending.size(), stdout);
  std::fflush(stdout);
  output.pending.clear();
}

void setDeviceHeapLimit(size_t bytes) {
  std::scoped_lock lock(heap.mutex);
  heap.limit = bytes;
}

void resetDeviceHeap() {
  std::scoped_lock lock(heap.mutex);
  for (auto [memory, size] : heap.sizes)
    giveBack(memory);
  heap.sizes.clear();
  heap.used = 0;
  heap.limit = defaultHeapLimit;
}

} // namespace xvcc::cpu

// Spreads a grid's blocks over oneTBB's threads.
#include "ports/cpu/executor/Executor.h"

#include "ports/cpu/executor/DeviceServices.h"
#include "ports/cpu/executor/HiddenFromSanitizer.h"
#include "ports/cpu/executor/Worker.h"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace xvcc::cpu {
namespace {

using runtime::Limit;
using runtime::Status;

void runBlocks(Job &job, uint64_t first, uint64_t end) {
  HiddenFromSanitizer hidden;
  Worker::ofThisThread().run(job, std::max(0, tbb::this_task_arena::current_thread_index()), first,
                             end);
}

/// Every earlier block has started when a block does, so waiting for one of them is safe.
void runInOrder(Job &job) {
  std::atomic<uint64_t> next = 0;
  uint64_t count = job.grid.blockCount();
  auto takeBlocks = [&](uint64_t) {
    for (uint64_t block = next++; block < count && !job.hasFailed(); block = next++)
      runBlocks(job, block, block + 1);
  };
  tbb::parallel_for(uint64_t{0}, std::min<uint64_t>(count, job.workerCount), takeBlocks,
                    tbb::simple_partitioner());
}

void runInAnyOrder(Job &job) {
  using Range = tbb::blocked_range<uint64_t>;
  tbb::parallel_for(Range(0, job.grid.blockCount()),
                    [&](const Range &blocks) { runBlocks(job, blocks.begin(), blocks.end()); });
}

class TbbExecutor : public Executor {
public:
  TbbExecutor() { Worker::catchFaults(); }

  int workerCount() const override { return workers; }
  const Services &services() const override { return deviceServices; }

  Status run(const Grid &grid) override {
    HiddenFromSanitizer hidden;
    Job job = {grid, static_cast<uint32_t>(workers), stackLimit};
    if (grid.blockCount() == 1)
      runBlocks(job, 0, 1);
    else if (grid.kernel->flags & Spins)
      runInOrder(job);
    else
      runInAnyOrder(job);
    return job.status;
  }

  void flushOutput() override { flushDeviceOutput(); }

  // Output is written when much has gathered, so its buffer needs no limit.
  void setLimit(Limit limit, size_t value) override {
    if (limit == Limit::StackSize)
      stackLimit = value;
    else if (limit == Limit::HeapSize)
      setDeviceHeapLimit(value);
  }

  void reset() override {
    stackLimit = 0;
    resetDeviceHeap();
  }

private:
  const int workers = tbb::this_task_arena::max_concurrency();
  std::atomic<size_t> stackLimit = 0;
};

} // namespace
} // namespace xvcc::cpu

xvcc::cpu::Executor *xvccCpuExecutor() {
  static auto *executor = new xvcc::cpu::TbbExecutor;
  return executor;
}

// Spreads a grid's blocks over oneTBB's threads.
#include "ports/cpu/executor/Executor.h"

#include "ports/cpu/executor/DeviceServices.h"
#include "ports/cpu/executor/HiddenFromSanitizer.h"
#include "ports/cpu/executor/WaitingBlocks.h"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace xvcc::cpu {
namespace {

using runtime::Limit;
using runtime::Status;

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
  Memory &memory() override { return sanitizer::Ledger::instance(); }

  Status run(const Grid &grid) override {
    HiddenFromSanitizer hidden;
    Job job = {grid, static_cast<uint32_t>(workers), stackLimit, status};
    if (grid.blockCount() == 1)
      runBlocks(job, 0, 1);
    else if (grid.kernel->flags & Spins)
      runWaitingBlocks(job);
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
    status = Status::Success;
    resetDeviceHeap();
  }

private:
  const int workers = tbb::this_task_arena::max_concurrency();
  std::atomic<size_t> stackLimit = 0;
  std::atomic<Status> status = Status::Success;
};

} // namespace
} // namespace xvcc::cpu

xvcc::cpu::Executor *xvccCpuExecutor() {
  static auto *executor = new xvcc::cpu::TbbExecutor;
  return executor;
}

// One host thread's means of running blocks. Kernels run on a stack of their own, so that a trap
// or a fault can abandon them, and leaving that stack restores the host's floating-point mode.
#pragma once

#include "ports/cpu/executor/Executor.h"
#include "ports/cpu/executor/Fibers.h"
#include "ports/cpu/executor/Mapping.h"
#include "ports/cpu/executor/sanitizer/BlockChecks.h"

#include <atomic>
#include <csignal>

namespace xvcc::cpu {

/// MXCSR with every exception masked and rounding to nearest.
inline constexpr unsigned ieeeMode = 0x1f80;
inline constexpr unsigned flushingMode = ieeeMode | 0x8040;

/// One launch, which all workers share.
struct Job {
  const Grid &grid;
  uint32_t workerCount;
  size_t stackLimit;
  /// All launches share it, since a failure also ends those of other streams.
  std::atomic<runtime::Status> &status;
  /// Told of each `Worker::notePolling`, if the launch has blocks that may be waited for.
  std::function<void(bool isStuck)> onPolling = nullptr;

  bool hasFailed() const {
    return status.load(std::memory_order_relaxed) != runtime::Status::Success;
  }
};

class Worker {
public:
  ~Worker();
  static Worker &ofThisThread();
  /// The worker of a thread that is in device code.
  static Worker &running();
  /// Makes a fault in device code fail the launch. Others go to the program's own handlers.
  static void catchFaults();

  void run(Job &job, uint32_t index, uint64_t firstBlock, uint64_t endBlock);
  /// Fails the job. Returns false if something else has done so before.
  bool failFirst(runtime::Status status);
  /// Fails the job and returns from `run`.
  [[noreturn]] void abandon(runtime::Status status);
  /// For a block that has polled memory for a while. It ends if the job has failed.
  void notePolling(const std::function<bool()> &isStuck);

  Block &block() const { return *reinterpret_cast<Block *>(blockMemory.begin()); }
  Fibers &fibers() { return threadFibers; }
  const Grid &grid() const { return job->grid; }

  sanitizer::BlockChecks checks;

private:
  bool prepare();
  void runBlocks();
  void runThreadsInTurn();
  static void onFault(int signal, siginfo_t *details, void *context);

  Mapping blockMemory;
  Mapping stack;
  Mapping signalStack;
  Fibers threadFibers{*this};
  Context host = nullptr;
  Job *job = nullptr;
  uint64_t first = 0;
  uint64_t end = 0;
  bool usesGangs = false;
  bool usesFibers = false;
};

/// Runs those blocks on this thread's worker.
void runBlocks(Job &job, uint64_t first, uint64_t end);

} // namespace xvcc::cpu

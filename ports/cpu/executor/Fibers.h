// Runs a block with a stack for each thread, so that any thread can wait for any other.
// The lanes of a warp take turns, and each runs until it waits, yields or ends.
#pragma once

#include "ports/cpu/executor/Executor.h"
#include "ports/cpu/executor/Mapping.h"

#include <boost/context/detail/fcontext.hpp>

namespace xvcc::cpu {

// Boost's `fiber` would unwind an abandoned stack, which device code doesn't allow.
using Context = boost::context::detail::fcontext_t;
class Worker;

class Fibers {
public:
  explicit Fibers(Worker &worker) : worker(worker) {}

  bool reserve(uint32_t threadCount, size_t localBytes);
  const Mapping &memory() const { return stacks; }
  void runBlock(const Grid &grid);
  /// After a block that may have been abandoned.
  void forget() { running = nullptr; }
  bool hasOverflowed() const;

  // What the running thread calls. See `Services`.
  uint32_t barrier(uint32_t id, uint32_t count, bool waits, bool vote);
  uint32_t meetWarp(WarpOperation operation, uint32_t mask, uint64_t value, uint32_t operand);
  void yield();
  [[noreturn]] void exitThread();

private:
  static constexpr size_t barrierCount = 16;

  struct Thread {
    Context context;
    std::array<uint32_t, 4> index;
    uint32_t barrier;
  };

  struct Warp {
    /// Sets of lanes.
    uint32_t alive, ready, meeting, atBarrier, inStep;
    /// How often lanes have polled while others waited for them to catch up.
    uint32_t pollsAhead;
    /// For each barrier with a thread count, the lanes that have arrived.
    std::array<uint32_t, barrierCount> counted;
    std::array<WarpOperation, warpSize> operations;
    std::array<uint32_t, warpSize> masks, operands, results;
    std::array<uint64_t, warpSize> values;
  };

  struct Barrier {
    uint32_t expected, arrived, votes;
  };

  void start(const Grid &grid);
  void resume(Thread &thread);
  void suspend();
  void runWarp(Warp &warp);
  static bool releaseMeetings(Warp &warp, bool withAbsentees);
  static bool releaseHindmost(Warp &warp);
  static void finishMeeting(Warp &warp, WarpOperation operation, uint32_t lanes);
  bool isComplete(uint32_t id) const;
  void releaseIfComplete(uint32_t id);
  void breakDeadlock();
  bool hasStoodStill();
  uint32_t runningRank() const { return running->index[3]; }
  uint64_t &canary(uint32_t rank) const;

  Worker &worker;
  Mapping stacks;
  size_t stackBytes = 0;
  const Grid *launch = nullptr;
  std::vector<Thread> threads;
  std::vector<Warp> warps;
  std::array<Barrier, barrierCount> barriers = {};
  uint32_t aliveCount = 0;
  Context scheduler = nullptr;
  Thread *running = nullptr;
  bool yielded = false;
  size_t lastDigest = 0;
};

} // namespace xvcc::cpu

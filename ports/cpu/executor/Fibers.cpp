#include "ports/cpu/executor/Fibers.h"

#include "ports/cpu/executor/TileProducts.h"
#include "ports/cpu/executor/WarpOperations.h"
#include "ports/cpu/executor/Worker.h"

#include <algorithm>
#include <cstdio>
#include <thread>
#include <utility>

namespace xvcc::cpu {
namespace {

using boost::context::detail::jump_fcontext;
using boost::context::detail::make_fcontext;
using boost::context::detail::transfer_t;
using runtime::Status;

constexpr size_t baseStackBytes = 128 << 10;
constexpr size_t pageBytes = 4096;
/// An odd number of cache lines, so that the stacks' tops spread over the cache's sets.
constexpr size_t staggerBytes = 5 * 64;
constexpr uint64_t canaryValue = 0x7876636373746163;
/// Rounds in which threads only polled memory, after which another process may have the core.
constexpr unsigned patience = 64;
constexpr size_t digestedBytes = 1024;

} // namespace

bool Fibers::reserve(uint32_t threadCount, size_t localBytes) {
  stackBytes = baseStackBytes + (localBytes + pageBytes - 1) / pageBytes * pageBytes + staggerBytes;
  threads.resize(threadCount);
  warps.resize((threadCount + warpSize - 1) / warpSize);
  // The spare stack below the first makes an overflow look the same for every thread.
  return stacks.reserve((threadCount + 1) * stackBytes);
}

// A guard page for each stack would pass the system's limit on mappings.
uint64_t &Fibers::canary(uint32_t rank) const {
  return *reinterpret_cast<uint64_t *>(stacks.begin() + (rank + 1) * stackBytes);
}

bool Fibers::hasOverflowed() const { return running && canary(runningRank()) != canaryValue; }

void Fibers::start(const Grid &grid) {
  launch = &grid;
  aliveCount = threads.size();
  barriers = {};
  auto entry = [](transfer_t from) {
    auto &self = *static_cast<Fibers *>(from.data);
    self.scheduler = from.fctx;
    self.launch->kernel->runThread(&self.worker.block(), self.launch->parameters);
    self.exitThread();
  };
  uint32_t rank = 0;
  for (uint32_t z = 0; z < grid.blockSize[2]; ++z)
    for (uint32_t y = 0; y < grid.blockSize[1]; ++y)
      for (uint32_t x = 0; x < grid.blockSize[0]; ++x, ++rank) {
        canary(rank) = canaryValue;
        threads[rank] = {make_fcontext(&canary(rank + 1), stackBytes, entry), {x, y, z, rank}, 0};
      }
  for (uint32_t left = aliveCount; Warp &warp : warps) {
    warp.alive = warp.ready = left >= warpSize ? ~0U : (1U << left) - 1;
    warp.meeting = warp.atBarrier = warp.inStep = warp.pollsAhead = 0;
    warp.counted = {};
    left -= warpSize;
  }
}

void Fibers::runBlock(const Grid &grid) {
  start(grid);
  for (unsigned pollingRounds = 0; aliveCount > 0;) {
    yielded = false;
    for (Warp &warp : warps)
      runWarp(warp);
    if (aliveCount > 0 &&
        std::ranges::none_of(warps, [](Warp &warp) { return warp.ready | warp.inStep; }))
      breakDeadlock();
    if (yielded && ++pollingRounds % patience == 0) {
      worker.notePolling([this] { return hasStoodStill(); });
      std::this_thread::yield();
    }
  }
}

/// Whether the threads' stacks, with their saved registers, are as they were at the last call.
bool Fibers::hasStoodStill() {
  size_t digest = 0;
  for (uint32_t rank = 0; rank < threads.size(); ++rank) {
    std::string_view stack(static_cast<const char *>(threads[rank].context),
                           reinterpret_cast<const char *>(&canary(rank + 1)));
    digest = 31 * digest + std::hash<std::string_view>()(stack.substr(0, digestedBytes));
  }
  return std::exchange(lastDigest, digest) == digest;
}

/// Goes on while the warp's lanes only meet each other.
void Fibers::runWarp(Warp &warp) {
  Thread *lanes = &threads[(&warp - warps.data()) * warpSize];
  do {
    forEachLane(warp.ready, [&](uint32_t lane) { resume(lanes[lane]); });
    if (warp.inStep == 0)
      warp.pollsAhead = 0;
  } while ((releaseMeetings(warp, false) || releaseHindmost(warp)) && !yielded);
}

void Fibers::resume(Thread &thread) {
  worker.block().thread = thread.index;
  running = &thread;
  thread.context = jump_fcontext(thread.context, this).fctx;
  if (hasOverflowed())
    worker.abandon(Status::StackOverflow);
  running = nullptr;
}

void Fibers::suspend() { scheduler = jump_fcontext(scheduler, nullptr).fctx; }

void Fibers::yield() {
  if (!running)
    return;
  yielded = true;
  suspend();
}

void Fibers::exitThread() {
  Warp &warp = warps[runningRank() / warpSize];
  uint32_t others = ~(1U << runningRank() % warpSize);
  warp.alive &= others;
  warp.ready &= others;
  --aliveCount;
  for (uint32_t id = 0; id < barriers.size(); ++id)
    releaseIfComplete(id);
  suspend();
  __builtin_unreachable();
}

uint32_t Fibers::barrier(uint32_t id, uint32_t count, bool waits, bool vote) {
  id %= barriers.size();
  Warp &warp = warps[runningRank() / warpSize];
  uint32_t lane = runningRank() % warpSize;
  barriers[id] = {count, barriers[id].arrived + 1, barriers[id].votes + vote};
  if (count != 0)
    warp.counted[id] |= 1U << lane;
  if (waits) {
    running->barrier = id;
    warp.ready &= ~(1U << lane);
    warp.atBarrier |= 1U << lane;
  }
  releaseIfComplete(id);
  if (waits)
    suspend();
  return warp.results[lane];
}

bool Fibers::isComplete(uint32_t id) const {
  auto [expected, arrived, votes] = barriers[id];
  if (expected == 0)
    return arrived != 0 && arrived >= aliveCount;
  // A warp counts as 32 threads, even if it has fewer.
  for (const Warp &warp : warps)
    if (warp.counted[id] != 0)
      arrived += std::popcount(~(warp.alive | warp.counted[id]));
  return arrived >= expected;
}

void Fibers::releaseIfComplete(uint32_t id) {
  if (!isComplete(id))
    return;
  Barrier &barrier = barriers[id];
  for (uint32_t base = 0; Warp &warp : warps) {
    warp.counted[id] = 0;
    forEachLane(warp.atBarrier, [&](uint32_t lane) {
      if (threads[base + lane].barrier != id)
        return;
      warp.results[lane] = barrier.arrived << arrivalShift | barrier.votes;
      warp.atBarrier &= ~(1U << lane);
      warp.ready |= 1U << lane;
    });
    base += warpSize;
  }
  barrier = {};
}

uint32_t Fibers::meetWarp(WarpOperation operation, uint32_t mask, uint64_t value,
                          uint32_t operand) {
  Warp &warp = warps[runningRank() / warpSize];
  uint32_t lane = runningRank() % warpSize;
  warp.operations[lane] = operation;
  warp.masks[lane] = mask;
  warp.values[lane] = value;
  warp.operands[lane] = operand;
  warp.ready &= ~(1U << lane);
  if (operation == WarpOperation::ActiveMask) {
    // A lane in a callee is behind those that have returned from it.
    uint64_t stackLeft = static_cast<std::byte *>(__builtin_frame_address(0)) -
                         reinterpret_cast<std::byte *>(&canary(runningRank()));
    warp.values[lane] = stackLeft << 32 | operand;
    warp.inStep |= 1U << lane;
  } else {
    warp.meeting |= 1U << lane;
  }
  suspend();
  return warp.results[lane];
}

/// Lanes meet when they wait at the same operation with the same mask, wherever in the code.
bool Fibers::releaseMeetings(Warp &warp, bool withAbsentees) {
  uint32_t before = warp.meeting;
  for (uint32_t left = warp.meeting; left != 0;) {
    uint32_t leader = std::countr_zero(left);
    WarpOperation operation = warp.operations[leader];
    uint32_t present = 0;
    forEachLane(left, [&](uint32_t lane) {
      bool joins = warp.operations[lane] == operation &&
                   (withAbsentees || warp.masks[lane] == warp.masks[leader]);
      present |= uint32_t{joins} << lane;
    });
    left &= ~present;
    if (withAbsentees || (warp.masks[leader] & warp.alive & ~present) == 0)
      finishMeeting(warp, operation, present);
  }
  return warp.meeting != before;
}

/// As in lockstep, lanes go on only when none is behind them, unless those keep polling memory.
bool Fibers::releaseHindmost(Warp &warp) {
  if (warp.inStep == 0 || (warp.ready != 0 && ++warp.pollsAhead <= patience))
    return false;
  bool releasesAll = warp.ready != 0;
  do {
    uint64_t place = UINT64_MAX;
    forEachLane(warp.inStep, [&](uint32_t lane) { place = std::min(place, warp.values[lane]); });
    uint32_t lanes = 0;
    forEachLane(warp.inStep,
                [&](uint32_t lane) { lanes |= uint32_t{warp.values[lane] == place} << lane; });
    forEachLane(lanes, [&](uint32_t lane) { warp.results[lane] = lanes; });
    warp.inStep &= ~lanes;
    warp.ready |= lanes;
  } while (releasesAll && warp.inStep != 0);
  if (!releasesAll && warp.inStep == 0)
    warp.pollsAhead = 0;
  return true;
}

void Fibers::finishMeeting(Warp &warp, WarpOperation operation, uint32_t lanes) {
  if (operation == WarpOperation::Shuffle)
    forEachLane(lanes, [&](uint32_t lane) {
      uint32_t source = warp.operands[lane];
      warp.results[lane] = lanes >> source & 1 ? warp.values[source] : 0;
    });
  else if (operation == WarpOperation::MultiplyTiles)
    multiplyTiles(TileFormat::from(warp.operands[std::countr_zero(lanes)]), lanes,
                  warp.values.data());
  else
    combineWarp(operation, lanes, warp.masks.data(), warp.values.data(), warp.results.data());
  warp.meeting &= ~lanes;
  warp.ready |= lanes;
}

/// Programs often name lanes in a mask that never come, and GPUs mostly let them pass.
void Fibers::breakDeadlock() {
  bool released = false;
  for (Warp &warp : warps)
    released |= releaseMeetings(warp, true);
  if (released)
    return;
  std::fprintf(stderr,
               "xvcc runtime: the threads of kernel %s wait at a barrier that can never complete\n",
               launch->kernel->name);
  worker.abandon(Status::LaunchFailure);
}

} // namespace xvcc::cpu

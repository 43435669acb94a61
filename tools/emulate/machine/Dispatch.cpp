// Waves take turns, and a workgroup that runs long makes way for the next, so that waves and
// resident workgroups can wait for each other. The order is the same in every run.
#include "tools/emulate/machine/Dispatch.h"

#include "tools/emulate/machine/Code.h"
#include "tools/emulate/machine/Fault.h"
#include "tools/emulate/machine/ScalarCache.h"
#include "tools/emulate/machine/Workgroup.h"

#include <cstring>
#include <deque>
#include <utility>

namespace xvcc::emulate {
namespace {

constexpr unsigned instructionsPerWaveTurn = 4096;
constexpr unsigned instructionsPerGroupTurn = 65536;
constexpr unsigned residentWaves = 256; // of the topology's 8 compute units
constexpr unsigned maxSharedBytes = 65536, maxGroupThreads = 1024;

// Beyond a block's LDS, the hardware loads zeros and drops stores. In compiled CUDA that is a
// fault, but the kernels of rocFFT and rocBLAS count on it.
bool goesBeyondShared(std::string_view kernel) {
  return kernel.starts_with("fft_rtc_") || kernel.starts_with("Cijk_") ||
         kernel.starts_with("DGEMM_Aldebaran_");
}

class Dispatcher {
public:
  explicit Dispatcher(const Launch &launch) : launch(launch), memory(launch.space) {
    uint64_t descriptor = launch.packet.descriptor;
    std::memcpy(&kernel, memory.translateScalar(descriptor, sizeof kernel), sizeof kernel);
    enterCodeAt(descriptor + kernel.entryOffset);
    outcome.kernel = code->symbolAt(descriptor + kernel.entryOffset);
    checkLimits();
  }

  Outcome run() {
    std::deque<std::unique_ptr<Workgroup>> waiting;
    std::unique_ptr<Workgroup> group;
    while (!outcome.trapped) {
      bool hasRoom = waiting.empty() || waiting.size() * waiting[0]->waves.size() < residentWaves;
      if (hasUnstarted() && hasRoom) {
        if (!group)
          group = std::make_unique<Workgroup>(launch, kernel, memory);
        startNext(*group);
      } else if (!waiting.empty()) {
        group = std::move(waiting.front());
        waiting.pop_front();
      } else {
        break;
      }
      if (!runTurn(*group))
        waiting.push_back(std::exchange(group, nullptr));
    }
    return outcome;
  }

private:
  void checkLimits() const {
    const uint16_t *size = launch.packet.groupSize;
    uint64_t threads = uint64_t(size[0]) * size[1] * size[2];
    if (threads == 0 || threads > maxGroupThreads || launch.packet.sharedBytes > maxSharedBytes)
      throw Fault("no compute unit can hold a workgroup of " + std::to_string(threads) +
                  " threads with " + std::to_string(launch.packet.sharedBytes) + " bytes of LDS");
  }

  bool isInGrid(unsigned axis) const {
    return uint64_t(next[axis]) * launch.packet.groupSize[axis] < launch.packet.gridSize[axis];
  }
  bool hasUnstarted() const { return isInGrid(0) && isInGrid(1) && isInGrid(2); }

  void startNext(Workgroup &group) {
    group.start(next);
    for (Wave &wave : group.waves) {
      wave.scalarCache = &scalarCache;
      wave.mayGoBeyondShared = goesBeyondShared(outcome.kernel);
    }
    outcome.waves += group.waves.size();
    for (unsigned axis = 0; ++next[axis], axis < 2 && !isInGrid(axis); ++axis)
      next[axis] = 0;
  }

  // Returns whether the workgroup has ended.
  bool runTurn(Workgroup &group) {
    using enum Wave::State;
    uint64_t turnEnd = outcome.instructions + instructionsPerGroupTurn;
    while (outcome.instructions < turnEnd && !outcome.trapped) {
      size_t ended = 0, atBarrier = 0;
      for (Wave &wave : group.waves) {
        runTurn(wave, group);
        ended += wave.state == Ended;
        atBarrier += wave.state == AtBarrier;
      }
      if (ended == group.waves.size())
        return true;
      if (ended + atBarrier == group.waves.size())
        for (Wave &wave : group.waves)
          if (wave.state == AtBarrier)
            wave.state = Running;
    }
    return false;
  }

  void runTurn(Wave &wave, const Workgroup &group) {
    using enum Wave::State;
    const Instruction *instruction = nullptr;
    uint64_t pc = 0;
    try {
      for (unsigned left = instructionsPerWaveTurn; left && wave.state == Running; --left) {
        pc = wave.pc;
        instruction = nullptr;
        if (!code->holds(pc)) [[unlikely]]
          enterCodeAt(pc);
        instruction = &code->at(pc, wave.lanes);
        if (instruction->vectorCount > wave.vectorCount ||
            instruction->accumulatorCount > wave.accumulatorCount) [[unlikely]]
          throw Fault("a register lies beyond those that the kernel descriptor asks for");
        wave.pc += instruction->size;
        ++outcome.instructions;
        outcome.waits += instruction->kind == Instruction::Kind::Wait;
        outcome.scratchAccesses += instruction->kind == Instruction::Kind::Scratch;
        instruction->execute(wave);
      }
    } catch (const Fault &fault) {
      stop(fault.what() + describePlace(pc, instruction, group, &wave - group.waves.data()));
    }
    if (wave.state == Interrupting)
      launch.interrupt(bitField(wave.scalars[reg::m0], 0, 24));
    if (wave.state == Interrupting || wave.state == Yielded)
      wave.state = Running;
    outcome.trapped |= wave.state == Trapped;
  }

  void enterCodeAt(uint64_t pc) {
    auto target = Code::of(memory.allocationAt(pc), launch.card);
    if (!target->holds(pc))
      throw Fault("jump to " + hex(pc) + ", which is not code");
    code = std::move(target);
  }

  std::string describePlace(uint64_t pc, const Instruction *instruction, const Workgroup &group,
                            size_t wave) const {
    using std::to_string;
    std::string text = "\n  in " + (outcome.kernel.empty() ? "a copy kernel of the runtime"
                                                           : "kernel " + outcome.kernel);
    text += ", block (" + to_string(group.index[0]) + ", " + to_string(group.index[1]) + ", " +
            to_string(group.index[2]) + "), wave " + to_string(wave);
    if (code->holds(pc))
      text += "\n  at " + hex(code->offsetOf(pc)) + " of its code object";
    return instruction ? text + ": " + instruction->text : text;
  }

  const Launch &launch;
  MemoryView memory;
  ScalarCache scalarCache;
  hsa::KernelDescriptor kernel;
  std::shared_ptr<Code> code;
  Workgroup::Index next = {};
  Outcome outcome;
};

} // namespace

Outcome dispatch(const Launch &launch) {
  try {
    return Dispatcher(launch).run();
  } catch (const Fault &fault) {
    stop(fault.what());
  }
}

} // namespace xvcc::emulate

// The state of one wave, as instructions see it.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace xvcc::emulate {

class MemoryView;
class ScalarCache;

inline constexpr unsigned maxLanes = 64;

// One vector register. A 64-bit value takes two consecutive rows.
struct alignas(32) Row {
  uint32_t &operator[](size_t lane) { return words[lane]; }
  const uint32_t &operator[](size_t lane) const { return words[lane]; }
  uint32_t words[maxLanes];
};

// Places in Wave::scalars beyond the numbered registers. `null` is read at `zero` and written at
// `discard`.
namespace reg {
inline constexpr unsigned vcc = 106, m0 = 124, exec = 126, scc = 128, zero = 130, discard = 132;
inline constexpr unsigned flatScratch = 102, firstTrapRegister = 108;
inline constexpr unsigned scalarCount = 134;
// CDNA's accumulation registers follow the vector registers.
inline constexpr unsigned firstAccumulator = 256;
} // namespace reg

// In the last word of a buffer's descriptor: ADD_TID_ENABLE.
inline constexpr uint32_t separatesLanesFlag = 1 << 23;

constexpr uint32_t bitField(uint32_t word, unsigned offset, unsigned width) {
  return (word >> offset) & ((1ull << width) - 1);
}

// The MODE register. Doubles and halves share their fields.
struct Mode {
  unsigned rounding(bool single) const { return bitField(bits, single ? 0 : 2, 2); }
  bool flushesInputs(bool single) const { return !bitField(bits, single ? 4 : 6, 1); }
  bool flushesOutputs(bool single) const { return !bitField(bits, single ? 5 : 7, 1); }
  bool clampsNanToZero() const { return bitField(bits, 8, 1); }
  bool isIeee() const { return bitField(bits, 9, 1); }
  uint32_t bits = 0;
};

struct Wave {
  enum class State { Running, Yielded, AtBarrier, Interrupting, Trapped, Ended };

  uint64_t pair(unsigned index) const {
    return scalars[index] | uint64_t(scalars[index + 1]) << 32;
  }
  void setPair(unsigned index, uint64_t value) {
    scalars[index] = value;
    scalars[index + 1] = value >> 32;
  }
  // A lane mask takes one register in wave32 and two in wave64.
  uint64_t mask(unsigned index) const { return lanes == 64 ? pair(index) : scalars[index]; }
  void setMask(unsigned index, uint64_t value) {
    scalars[index] = value;
    if (lanes == 64)
      scalars[index + 1] = value >> 32;
  }
  uint64_t exec() const { return mask(reg::exec); }

  template <typename Action> void forActiveLanes(Action action) const {
    for (uint64_t left = exec(); left; left &= left - 1)
      action(unsigned(std::countr_zero(left)));
  }

  uint64_t pc = 0; // during an instruction, that of the next one
  State state = State::Running;
  unsigned lanes = 0;
  Mode mode;
  // The operands that M0 offsets: bits 0 to 2 for the sources, 3 for the destination.
  unsigned indexedOperands = 0;
  unsigned vectorCount = 0;
  unsigned accumulatorCount = 0;
  Row *vectors = nullptr;
  MemoryView *memory = nullptr;
  ScalarCache *scalarCache = nullptr;
  std::span<std::byte> shared;
  bool mayGoBeyondShared = false;
  std::byte *scratch = nullptr; // lane after lane
  uint32_t scratchBytes = 0;    // of each lane
  uint32_t scratchStride = 0;
  uint32_t scalars[reg::scalarCount] = {};
};

} // namespace xvcc::emulate

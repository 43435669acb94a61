#include "tools/emulate/machine/Workgroup.h"

#include <algorithm>
#include <cstring>

namespace xvcc::emulate {
namespace {

// Fills what the hardware leaves undefined, so that nothing can count on finding zeros there.
constexpr std::byte undefined{0xcd};

size_t roundUp(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

unsigned preloadedWords(const hsa::KernelDescriptor &kernel) {
  return bitField(kernel.preload, 0, 7);
}

Wave initialWave(const Launch &launch, const hsa::KernelDescriptor &kernel) {
  Wave wave;
  wave.pc = launch.packet.descriptor + kernel.entryOffset;
  // Firmware that preloads arguments skips the code that is there for firmware that does not.
  if (preloadedWords(kernel))
    wave.pc += 256;
  wave.lanes = isRdna(launch.card) && bitField(kernel.properties, 10, 1) ? 32 : 64;
  wave.mode.bits = bitField(kernel.resources1, 12, 8) | bitField(kernel.resources1, 21, 1) << 8 |
                   bitField(kernel.resources1, 23, 1) << 9;
  // RDNA4 has no other choice for these two.
  if (isRdna4(launch.card))
    wave.mode.bits |= 3 << 8;
  unsigned granule = isRdna(launch.card) && wave.lanes == 64 ? 4 : 8;
  unsigned registers = (bitField(kernel.resources1, 0, 6) + 1) * granule;
  wave.vectorCount = registers;
  if (isCdna(launch.card)) {
    wave.vectorCount = std::min(registers, (bitField(kernel.resources3, 0, 6) + 1) * 4);
    wave.accumulatorCount = registers - wave.vectorCount;
  }
  wave.scratchBytes = bitField(kernel.resources2, 0, 1) ? launch.packet.scratchBytes : 0;
  wave.scratchStride = roundUp(wave.scratchBytes, 16);
  std::memset(wave.scalars, int(undefined), reg::exec * sizeof(uint32_t));
  return wave;
}

} // namespace

Workgroup::Workgroup(const Launch &launch, const hsa::KernelDescriptor &kernel, MemoryView &memory)
    : launch(launch), kernel(kernel), initial(initialWave(launch, kernel)),
      rowsPerWave(initial.accumulatorCount ? reg::firstAccumulator + initial.accumulatorCount
                                           : initial.vectorCount) {
  const uint16_t *size = launch.packet.groupSize;
  size_t laneCount = roundUp(size[0] * size[1] * size[2], initial.lanes);
  rows.resize(laneCount / initial.lanes * rowsPerWave);
  scratch.resize(laneCount * initial.scratchStride, undefined);
  shared.resize(roundUp(launch.packet.sharedBytes, 16));
  initial.shared = {shared.data(), launch.packet.sharedBytes};
  initial.memory = &memory;
}

void Workgroup::setScalarInputs(Wave &wave) const {
  struct Input {
    unsigned registers;
    uint64_t value;
  };
  // In the order of the descriptor's property bits. A wave's scratch memory starts at 0, both for
  // the buffer descriptor and for the flat scratch base.
  const Input inputs[] = {{4, 0},
                          {2, reinterpret_cast<uint64_t>(&launch.packet)},
                          {2, reinterpret_cast<uint64_t>(&launch.queue)},
                          {2, launch.packet.arguments},
                          {2, launch.index},
                          {2, 0},
                          {1, launch.packet.scratchBytes}};
  unsigned next = 0;
  for (unsigned bit = 0; bit < std::size(inputs); ++bit)
    if (bitField(kernel.properties, bit, 1)) {
      wave.setPair(next, inputs[bit].value);
      next += inputs[bit].registers;
    }
  if (bitField(kernel.properties, 0, 1))
    wave.scalars[3] = separatesLanesFlag;
  if (unsigned size = 4 * preloadedWords(kernel)) {
    uint64_t first = launch.packet.arguments + 4 * bitField(kernel.preload, 7, 9);
    std::memcpy(&wave.scalars[next], wave.memory->translateScalar(first, size), size);
  }
  next = bitField(kernel.resources2, 1, 5);
  for (unsigned axis = 0; axis < 3; ++axis)
    if (bitField(kernel.resources2, 7 + axis, 1))
      wave.scalars[next++] = index[axis];
  if (isRdna4(launch.card)) {
    std::fill_n(&wave.scalars[bitField(kernel.resources2, 1, 5)], 3, 0xcdcdcdcd);
    wave.scalars[reg::firstTrapRegister + 9] = index[0];
    wave.scalars[reg::firstTrapRegister + 7] = index[1] | index[2] << 16;
  } else if (addressesScratchAsBuffer(launch.card)) {
    wave.scalars[next] = 0; // the wave's offset in scratch memory
  }
}

void Workgroup::start(Index groupIndex) {
  index = groupIndex;
  Index size;
  for (unsigned axis = 0; axis < 3; ++axis) {
    uint32_t whole = launch.packet.groupSize[axis];
    size[axis] = std::min(whole, launch.packet.gridSize[axis] - index[axis] * whole);
  }
  unsigned threads = size[0] * size[1] * size[2], lanes = initial.lanes;
  unsigned idBits = 10 * (bitField(kernel.resources2, 11, 2) + 1);

  std::ranges::fill(shared, undefined);
  setScalarInputs(initial);
  waves.assign((threads + lanes - 1) / lanes, initial);
  Index thread = {};
  for (unsigned number = 0; number < waves.size(); ++number) {
    Wave &wave = waves[number];
    wave.vectors = &rows[number * rowsPerWave];
    wave.scratch = scratch.data() + size_t(number) * lanes * wave.scratchStride;
    std::memset(wave.vectors, int(undefined), wave.vectorCount * sizeof(Row));
    unsigned active = std::min(lanes, threads - number * lanes);
    wave.setPair(reg::exec, ~0ull >> (64 - active));
    for (unsigned lane = 0; lane < active; ++lane) {
      if (launch.card->emulation == Emulation::Rdna2)
        for (unsigned axis = 0; axis < idBits / 10; ++axis)
          wave.vectors[axis][lane] = thread[axis];
      else
        wave.vectors[0][lane] = bitField(thread[0] | thread[1] << 10 | thread[2] << 20, 0, idBits);
      for (unsigned axis = 0; axis < 3 && ++thread[axis] == size[axis]; ++axis)
        thread[axis] = 0;
    }
  }
}

} // namespace xvcc::emulate

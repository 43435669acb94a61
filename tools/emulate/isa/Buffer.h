// The descriptor of a buffer, in four scalar registers.
#pragma once

#include "tools/emulate/machine/Fault.h"
#include "tools/emulate/machine/Wave.h"

namespace xvcc::emulate {

class Buffer {
public:
  Buffer(const Wave &wave, unsigned firstRegister) : words(&wave.scalars[firstRegister]) {}

  // Older cards reach scratch memory through a buffer that keeps the lanes apart.
  bool isScratch() const { return words[3] & separatesLanesFlag; }

  uint64_t base() const { return words[0] | uint64_t(bitField(words[1], 0, 16)) << 32; }

  // A load beyond this many bytes gives zero, and a store or an atomic operation does nothing.
  uint64_t limit(bool hasChoiceOfChecks) const {
    constexpr unsigned onlyEmptiness = 2, byBytes = 3;
    unsigned check = hasChoiceOfChecks ? bitField(words[3], 28, 2) : byBytes;
    bool hasFormat = bitField(words[3], 12, 7) != 0, hasStride = bitField(words[1], 16, 16) != 0;
    if (!hasFormat || hasStride || check < onlyEmptiness) [[unlikely]]
      throw Fault("the emulator implements only buffers of plain bytes, and not the descriptor " +
                  hex(words[0]) + ", " + hex(words[1]) + ", " + hex(words[2]) + ", " +
                  hex(words[3]));
    return check == byBytes || words[2] == 0 ? words[2] : ~0ull;
  }

private:
  const uint32_t *words;
};

} // namespace xvcc::emulate

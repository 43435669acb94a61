// How each lane of a memory instruction finds its bytes.
#pragma once

#include "tools/emulate/isa/Instruction.h"
#include "tools/emulate/isa/Syntax.h"
#include "tools/emulate/machine/Memory.h"

namespace xvcc::emulate {

enum class Segment { Global, Flat, Scratch, Shared, Buffer, BeyondBuffer };

// Removes the segment's prefix, such as "global_", from a mnemonic.
std::optional<Segment> consumeSegment(std::string_view &mnemonic);
void takeCacheModifiers(Syntax &syntax);

class Address {
public:
  // `position` is that of the vector address among the operands.
  Address(Segment segment, Syntax &syntax, unsigned position);

  struct Place {
    Segment segment; // never Flat or Buffer
    uint64_t address;
  };

  // Of `size` bytes that start `further` bytes after the lane's address.
  Place place(const Wave &wave, unsigned lane, unsigned further, unsigned size) const {
    if (segment == Segment::Buffer) [[unlikely]]
      return placeInBuffer(wave, lane, further, size);
    uint64_t base = scalar.read(wave);
    if (vectorWords > 0)
      base += wave.vectors[vector][lane];
    if (vectorWords > 1)
      base += uint64_t(wave.vectors[vector + 1][lane]) << 32;
    if (segment != Segment::Flat)
      return {segment, base + offset + further};
    // The aperture is chosen before the offset is added.
    return {base - sharedAperture < apertureSize    ? Segment::Shared
            : base - privateAperture < apertureSize ? Segment::Scratch
                                                    : Segment::Global,
            base + offset + further};
  }

  static std::byte *locate(Wave &wave, unsigned lane, Place place, unsigned size, Access access) {
    if (place.segment == Segment::Global)
      return wave.memory->translate(place.address, size, access);
    if (place.segment == Segment::BeyondBuffer)
      return nowhere(access);
    bool isShared = place.segment == Segment::Shared;
    uint32_t start = place.address;
    uint64_t limit = isShared ? wave.shared.size() : wave.scratchBytes;
    if (!inBounds(start, size, limit, access)) [[unlikely]] {
      if (isShared && wave.mayGoBeyondShared)
        return nowhere(access);
      refuse(place, size, limit, access);
    }
    return (isShared ? wave.shared.data() : wave.scratch + size_t(lane) * wave.scratchStride) +
           start;
  }

  // The common case, without a branch for each lane: an LDS instruction whose active lanes are all
  // in bounds. Returns false for any other.
  bool locateInShared(const Wave &wave, unsigned further, unsigned size, std::byte **bytes) const {
    if (segment != Segment::Shared || size > wave.shared.size())
      return false;
    const Row &row = wave.vectors[vector];
    std::byte *base = wave.shared.data();
    uint32_t added = offset + further, last = wave.shared.size() - size;
    uint64_t outside = 0;
    for (uint64_t lane = 0, lanes = wave.lanes; lane < lanes; ++lane) {
      uint32_t start = row[lane] + added;
      outside |= uint64_t(start > last) << lane;
      bytes[lane] = base + (start > last ? 0 : start);
    }
    return (outside & wave.exec()) == 0;
  }

  int64_t constantOffset() const { return offset; }

  Instruction::Kind kind() const {
    // Compiled code has no other use for a buffer on those cards.
    bool isScratch = segment == Segment::Scratch ||
                     (segment == Segment::Buffer && addressesScratchAsBuffer(card));
    return isScratch ? Instruction::Kind::Scratch : Instruction::Kind::Work;
  }

private:
  [[noreturn]] static void refuse(Place place, unsigned size, uint64_t limit, Access access);
  static std::byte *nowhere(Access access);
  Place placeInBuffer(const Wave &wave, unsigned lane, unsigned further, unsigned size) const;

  Segment segment;
  Card card;
  unsigned descriptor = 0; // the first of a buffer's registers
  unsigned vector = 0, vectorWords = 0;
  ScalarSource scalar;
  int64_t offset;
};

} // namespace xvcc::emulate

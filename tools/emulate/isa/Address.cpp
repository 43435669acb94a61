#include "tools/emulate/isa/Address.h"

#include "tools/emulate/isa/Buffer.h"

namespace xvcc::emulate {

std::optional<Segment> consumeSegment(std::string_view &mnemonic) {
  constexpr std::pair<std::string_view, Segment> prefixes[] = {{"global_", Segment::Global},
                                                               {"flat_", Segment::Flat},
                                                               {"scratch_", Segment::Scratch},
                                                               {"buffer_", Segment::Buffer},
                                                               {"ds_", Segment::Shared}};
  for (auto [prefix, segment] : prefixes)
    if (consumePrefix(mnemonic, prefix))
      return segment;
  return std::nullopt;
}

void takeCacheModifiers(Syntax &syntax) {
  for (std::string_view name : {"glc", "slc", "dlc", "sc0", "sc1", "nt", "th", "scope"})
    syntax.take(name);
}

Address::Address(Segment segment, Syntax &syntax, unsigned position)
    : segment(segment), card(syntax.card), offset(syntax.takeNumber("offset")) {
  takeCacheModifiers(syntax);
  if (segment == Segment::Buffer) {
    auto last = std::span(syntax.operands).last<3>();
    vector = last[0].index;
    descriptor = last[1].index;
    scalar = {last[2], Type::B32};
    vectorWords = syntax.takeFlag("offen");
    return;
  }
  if (const Operand &operand = syntax.operands[position]; operand.isRegister()) {
    vector = operand.index;
    vectorWords = operand.count;
  }
  if (const Operand &last = syntax.operands.back(); last.kind == Operand::Kind::Scalar)
    scalar = {last, segment == Segment::Global ? Type::B64 : Type::B32};
}

Address::Place Address::placeInBuffer(const Wave &wave, unsigned lane, unsigned further,
                                      unsigned size) const {
  Buffer buffer(wave, descriptor);
  uint32_t ofLane = (vectorWords ? wave.vectors[vector][lane] : 0) + offset;
  uint64_t ofWave = scalar.read(wave);
  if (buffer.isScratch()) {
    if (buffer.base() != 0 || !addressesScratchAsBuffer(card))
      throw Fault("the emulator keeps a buffer's lanes apart only for scratch memory");
    return {Segment::Scratch, uint64_t(int32_t(ofWave) / int32_t(wave.lanes)) + ofLane + further};
  }
  uint64_t start = ofWave + ofLane + further;
  return {start + size <= buffer.limit(isRdna(card)) ? Segment::Global : Segment::BeyondBuffer,
          buffer.base() + start};
}

std::byte *Address::nowhere(Access access) {
  thread_local std::byte zeros[16], discarded[16];
  return access == Access::Read ? zeros : discarded;
}

void Address::refuse(Place place, unsigned size, uint64_t limit, Access access) {
  using std::to_string;
  throw Fault(std::string("out-of-bounds ") + (access == Access::Read ? "read" : "write") + " of " +
              to_string(size) + " bytes at offset " + to_string(int32_t(place.address)) + " of " +
              (place.segment == Segment::Shared
                   ? "the block's " + to_string(limit) + " bytes of LDS"
                   : "the thread's " + to_string(limit) + " bytes of scratch memory"));
}

} // namespace xvcc::emulate

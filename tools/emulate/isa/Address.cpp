#include "tools/emulate/isa/Address.h"

#include "tools/emulate/machine/Fault.h"

namespace xvcc::emulate {

std::optional<Segment> consumeSegment(std::string_view &mnemonic) {
  constexpr std::pair<std::string_view, Segment> prefixes[] = {{"global_", Segment::Global},
                                                               {"flat_", Segment::Flat},
                                                               {"scratch_", Segment::Scratch},
                                                               {"ds_", Segment::Shared}};
  for (auto [prefix, segment] : prefixes)
    if (consumePrefix(mnemonic, prefix))
      return segment;
  return std::nullopt;
}

void takeCacheModifiers(Syntax &syntax) {
  for (std::string_view name : {"glc", "slc", "dlc", "sc0", "sc1", "nt"})
    syntax.take(name);
}

Address::Address(Segment segment, Syntax &syntax, unsigned position)
    : segment(segment), offset(syntax.takeNumber("offset")) {
  takeCacheModifiers(syntax);
  if (const Operand &operand = syntax.operands[position]; operand.isRegister()) {
    vector = operand.index;
    vectorWords = operand.count;
  }
  if (const Operand &last = syntax.operands.back(); last.kind == Operand::Kind::Scalar)
    scalar = {last, segment == Segment::Global ? Type::B64 : Type::B32};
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

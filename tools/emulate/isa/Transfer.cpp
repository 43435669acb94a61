// Loads and stores. A mnemonic is read word by word: ds_read2st64_b32, global_load_d16_hi_u8.
#include "tools/emulate/isa/Address.h"
#include "tools/emulate/isa/Families.h"
#include "tools/emulate/isa/Integers.h"
#include "tools/emulate/machine/ScalarCache.h"

#include <algorithm>
#include <cstring>

namespace xvcc::emulate {
namespace {

struct Shape {
  unsigned size = 0;
  bool isSigned = false;
  bool isHalf = false; // only 16 bits of the register take part
  bool isHigh = false;
  unsigned pairStride = 0; // where LDS is accessed at two offsets, their unit in elements
};

std::optional<Shape> parseShape(std::span<const std::string_view> words) {
  constexpr std::pair<std::string_view, unsigned> sizes[] = {
      {"byte", 1},     {"ubyte", 1},    {"sbyte", 1},     {"b8", 1},       {"u8", 1},
      {"i8", 1},       {"short", 2},    {"ushort", 2},    {"sshort", 2},   {"b16", 2},
      {"u16", 2},      {"i16", 2},      {"dword", 4},     {"b32", 4},      {"dwordx2", 8},
      {"b64", 8},      {"dwordx3", 12}, {"b96", 12},      {"dwordx4", 16}, {"b128", 16},
      {"dwordx8", 32}, {"b256", 32},    {"dwordx16", 64}, {"b512", 64}};
  Shape shape;
  for (std::string_view word : words) {
    auto *size = std::ranges::find(sizes, word, [](auto &entry) { return entry.first; });
    if (size != std::end(sizes)) {
      shape.size = size->second;
      shape.isSigned = word == "sbyte" || word == "sshort" || word.starts_with('i');
    } else if (word == "d16") {
      shape.isHalf = true;
    } else if (word == "hi") {
      shape.isHigh = true;
    } else if (word == "2" || word == "2addr") {
      shape.pairStride = 1;
    } else if (word == "2st64" || word == "stride64") {
      shape.pairStride = 64;
    } else {
      return std::nullopt;
    }
  }
  return shape;
}

Decoded decodeScalarLoad(Syntax &syntax, Shape shape) {
  takeCacheModifiers(syntax);
  const Operand &index = syntax.operands[2];
  int64_t offset = syntax.takeNumber("offset") + (index.isRegister() ? 0 : index.integer);
  return makeInstruction(
      [shape, offset, destination = syntax.operands[0].index,
       base = ScalarSource(syntax.operands[1], Type::B64),
       index = index.isRegister() ? ScalarSource(index, Type::B32) : ScalarSource()](Wave &wave) {
        uint64_t alignment = std::min(shape.size, 4u);
        uint64_t address = (base.read(wave) + index.read(wave) + offset) & -alignment;
        u32 &first = wave.scalars[destination];
        wave.scalarCache->read(*wave.memory, address, shape.size,
                               reinterpret_cast<std::byte *>(&first));
        if (shape.size < 4)
          first = shape.isSigned ? extractField<i32>(first, 0, 8 * shape.size)
                                 : bitField(first, 0, 8 * shape.size);
      });
}

// One of the places that an instruction accesses.
struct Element {
  unsigned row;
  unsigned offset;
};

struct Transfer {
  Address address;
  Shape shape;
  u32 keptBits; // of a register that a part of a word is loaded into
  unsigned elementCount;
  Element elements[4];

  // All addresses are found first: a load may overwrite them, and a loop that stores nothing else
  // keeps the instruction's fields in registers.
  template <Access access, typename Move> void forElements(Wave &wave, Move move) const {
    std::byte *bytes[4][maxLanes];
    for (unsigned index = 0; index < elementCount; ++index)
      if (!address.locateInShared(wave, elements[index].offset, shape.size, bytes[index]))
        wave.forActiveLanes([&, offset = elements[index].offset](unsigned lane) {
          Address::Place place = address.place(wave, lane, offset, shape.size);
          bytes[index][lane] = Address::locate(wave, lane, place, shape.size, access);
        });
    for (unsigned index = 0; index < elementCount; ++index)
      wave.forActiveLanes([=, found = bytes[index], rows = &wave.vectors[elements[index].row]](
                              unsigned lane) { move(found[lane], rows, lane); });
  }

  template <Access access, unsigned words> void moveWords(Wave &wave) const {
    forElements<access>(wave, [](std::byte *bytes, Row *rows, unsigned lane) {
      for (unsigned word = 0; word < words; ++word)
        if constexpr (access == Access::Read)
          std::memcpy(&rows[word][lane], bytes + 4 * word, 4);
        else
          std::memcpy(bytes + 4 * word, &rows[word][lane], 4);
    });
  }

  template <Access access> auto wordMover() const {
    constexpr std::array movers = {&Transfer::moveWords<access, 1>, &Transfer::moveWords<access, 2>,
                                   &Transfer::moveWords<access, 3>,
                                   &Transfer::moveWords<access, 4>};
    return movers[shape.size / 4 - 1];
  }

  template <typename Part> void loadPart(Wave &wave) const {
    forElements<Access::Read>(wave, [&](const std::byte *bytes, Row *row, unsigned lane) {
      Part part;
      std::memcpy(&part, bytes, sizeof part);
      u32 value = shape.isSigned ? extractField<i32>(part, 0, widthOf<Part>) : part;
      if (shape.isHalf)
        value = (value & 0xffff) << (shape.isHigh ? 16 : 0);
      (*row)[lane] = ((*row)[lane] & keptBits) | value;
    });
  }

  template <typename Part> void storePart(Wave &wave) const {
    forElements<Access::Write>(wave, [&](std::byte *bytes, const Row *row, unsigned lane) {
      Part part = (*row)[lane] >> (shape.isHigh ? 16 : 0);
      std::memcpy(bytes, &part, sizeof part);
    });
  }
};

// Each lane's word goes to its own place in a row of LDS, which M0 chooses.
Decoded decodeLoadIntoShared(Syntax &syntax) {
  return makeInstruction([address = Address(Segment::Buffer, syntax, 0)](Wave &wave) {
    uint64_t row = bitField(wave.scalars[reg::m0], 0, 16) + address.constantOffset();
    wave.forActiveLanes([&](unsigned lane) {
      Address::Place from = address.place(wave, lane, 0, 4), to = {Segment::Shared, row + 4 * lane};
      std::memcpy(Address::locate(wave, lane, to, 4, Access::Write),
                  Address::locate(wave, lane, from, 4, Access::Read), 4);
    });
  });
}

Decoded decodeVectorTransfer(Syntax &syntax, Segment segment, Shape shape, bool isLoad) {
  if (syntax.mnemonic == "buffer_load_dword" && syntax.takeFlag("lds"))
    return decodeLoadIntoShared(syntax);
  const Operand &data = syntax.operands[isLoad || segment == Segment::Buffer ? 0 : 1];
  shape.isHigh |= data.highHalf;
  // With error-correcting registers, as on CDNA, a load always writes a whole register.
  u32 keptBits = !shape.isHalf || isCdna(syntax.card) ? 0 : shape.isHigh ? 0xffff : 0xffff0000;
  Transfer transfer = {Address(segment, syntax, isLoad), shape, keptBits, 1, {{data.index, 0}}};
  if (unsigned unit = shape.pairStride * shape.size) {
    transfer.elementCount = 2;
    transfer.elements[0].offset = syntax.takeNumber("offset0") * unit;
    transfer.elements[1] = {isLoad ? data.index + shape.size / 4 : syntax.operands[2].index,
                            unsigned(syntax.takeNumber("offset1") * unit)};
  }
  // A buffer's range is checked for each word.
  if (segment == Segment::Buffer && shape.size > 4) {
    transfer.shape.size = 4;
    transfer.elementCount = shape.size / 4;
    for (unsigned word = 1; word < transfer.elementCount; ++word)
      transfer.elements[word] = {data.index + word, 4 * word};
  }
  auto load = shape.size == 1   ? &Transfer::loadPart<uint8_t>
              : shape.size == 2 ? &Transfer::loadPart<u16>
                                : transfer.wordMover<Access::Read>();
  auto store = shape.size == 1   ? &Transfer::storePart<uint8_t>
               : shape.size == 2 ? &Transfer::storePart<u16>
                                 : transfer.wordMover<Access::Write>();
  return makeInstruction(
      [transfer, move = isLoad ? load : store](Wave &wave) { (transfer.*move)(wave); },
      transfer.address.kind());
}

} // namespace

Decoded decodeTransfer(Syntax &syntax) {
  std::string_view name = syntax.mnemonic;
  if (consumePrefix(name, "s_load_")) {
    auto shape = parseShape(split(name, '_'));
    return shape ? decodeScalarLoad(syntax, *shape) : nullptr;
  }
  auto segment = consumeSegment(name);
  bool isLoad = consumePrefix(name, "load") || consumePrefix(name, "read");
  if (!segment || !(isLoad || consumePrefix(name, "store") || consumePrefix(name, "write")))
    return nullptr;
  auto shape = parseShape(split(name, '_'));
  return shape ? decodeVectorTransfer(syntax, *segment, *shape, isLoad) : nullptr;
}

} // namespace xvcc::emulate

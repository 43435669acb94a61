#include "tools/emulate/isa/Disassembler.h"
#include "tools/emulate/isa/Families.h"
#include "tools/emulate/machine/Fault.h"
#include "tools/emulate/machine/ScalarCache.h"

#include <algorithm>
#include <cstring>

namespace xvcc::emulate {
namespace {

Decoded decodeSingle(Syntax &syntax) {
  for (auto family : {decodeVector, decodeScalar, decodeScalarFloat, decodeControl, decodeCrossLane,
                      decodeTransfer, decodeAtomic, decodeMatrix})
    if (Decoded instruction = family(syntax))
      return instruction;
  return nullptr;
}

void countRegisters(Instruction &instruction, const Syntax &syntax) {
  for (const Operand &operand : syntax.operands) {
    if (operand.kind != Operand::Kind::Vector)
      continue;
    uint16_t &count = operand.index < reg::firstAccumulator ? instruction.vectorCount
                                                            : instruction.accumulatorCount;
    count = std::max<uint16_t>(count, operand.index % reg::firstAccumulator + operand.count);
  }
}

Decoded decodeText(Card card, std::string_view text, uint16_t immediate) {
  if (text.starts_with("s_dcache_inv"))
    return makeInstruction([](Wave &wave) { wave.scalarCache->clear(); }, Instruction::Kind::Wait);
  if (isWait(text.substr(0, text.find(' '))))
    return makeInstruction([](Wave &) {}, Instruction::Kind::Wait);

  constexpr std::string_view dualSeparator = " :: ";
  size_t split = text.find(dualSeparator);
  std::vector<Syntax> parts = {Syntax(card, text.substr(0, split), immediate)};
  if (split != text.npos)
    parts.emplace_back(card, text.substr(split + dualSeparator.size()), immediate);

  Decoded instruction = parts.size() == 2 ? decodeDual(parts[0], parts[1]) : decodeSingle(parts[0]);
  if (!instruction)
    throw Fault("the emulator does not implement it");
  for (const Syntax &part : parts) {
    part.refuseLeftoverModifiers();
    countRegisters(*instruction, part);
  }
  return instruction;
}

} // namespace

Decoded decode(Card card, unsigned lanes, std::span<const std::byte> bytes) {
  auto [text, size] = disassemble(card, lanes, bytes);
  uint16_t immediate;
  std::memcpy(&immediate, bytes.data(), sizeof immediate);
  try {
    Decoded instruction = decodeText(card, text, immediate);
    instruction->size = size;
    instruction->text = text;
    return instruction;
  } catch (const Fault &fault) {
    throw Fault("unknown instruction '" + text + "': " + fault.what());
  }
}

} // namespace xvcc::emulate

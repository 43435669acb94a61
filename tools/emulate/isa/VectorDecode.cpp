// Turns the text of a vector instruction, in any of its encodings, into steps.
#include "tools/emulate/isa/Families.h"
#include "tools/emulate/isa/VectorStep.h"
#include "tools/emulate/machine/Fault.h"

namespace xvcc::emulate {
namespace {

using OtherBits = VectorDestination::OtherBits;

const VectorTable &table() {
  static const VectorTable *instance = [] {
    auto *table = new VectorTable;
    for (auto define :
         {defineIntegerOperations, defineBitOperations, defineFloatOperations, defineDivisionSteps,
          defineApproximations, defineConversions, defineComparisons})
      define(*table);
    return table;
  }();
  return *instance;
}

VectorSource makeSource(const Operand &operand, Type type) {
  VectorSource source;
  source.type = type;
  if (operand.kind == Operand::Kind::Vector)
    source.row = operand.index;
  else
    source.scalar = {operand, type};
  if (operand.highHalf)
    source.field = Field::half(true);
  source.signExtend = operand.signExtend;
  source.absolute = operand.absolute;
  source.negate = operand.negate;
  return source;
}

// Chooses the operation, which for integers depends on `clamp`.
std::optional<VectorStep> beginStep(Syntax &syntax, const std::string &name) {
  VectorStep step;
  step.operation = isRdna4(syntax.card) ? table().find(name + ":rdna4") : nullptr;
  if (syntax.card->emulation == Emulation::Cdna2)
    step.operation = table().find(name + ":cdna2");
  if (!step.operation)
    step.operation = table().find(name);
  if (!step.operation)
    return std::nullopt;
  if (isFloat(step.operation->signature.result))
    step.clamps = syntax.takeFlag("clamp");
  else if (auto *saturating = table().find(name + ":clamp"); saturating && syntax.takeFlag("clamp"))
    step.operation = saturating;
  return step;
}

// The sources in order. One that the text leaves out is VCC or the destination's old value.
std::vector<Operand> sourceOperands(const Syntax &syntax, const Signature &signature,
                                    size_t first) {
  std::vector<Operand> sources(syntax.operands.begin() + first, syntax.operands.end());
  while (sources.size() < signature.sourceCount) {
    Type type = signature.sources[sources.size()];
    sources.push_back(type == Type::Mask        ? Operand::scalar(reg::vcc)
                      : type == Type::LaneIndex ? Operand::constant(0)
                                                : syntax.operands[0]);
  }
  return sources;
}

// CDNA's older 16-bit instructions, those without op_sel, clear the upper half.
bool clearsUpperHalf(const Syntax &syntax, const Signature &signature) {
  const std::string &name = syntax.mnemonic;
  return isCdna(syntax.card) &&
         (name.find("legacy") != name.npos ||
          (signature.sourceCount < 3 && name != "v_add_i16" && name != "v_sub_i16"));
}

void takeHalfSelection(Syntax &syntax, VectorStep &step, size_t writtenSources) {
  const Signature &signature = step.operation->signature;
  std::vector<unsigned> high = syntax.takeList("op_sel");
  for (size_t position = 0; position < high.size() && position < writtenSources; ++position)
    if (high[position])
      step.sources[position].field = Field::half(true);
  if (!is16Bit(signature.result))
    return;
  bool writesHigh = syntax.operands[0].highHalf || (high.size() > writtenSources && high.back());
  step.destination.field = Field::half(writesHigh);
  if (writesHigh || !clearsUpperHalf(syntax, signature))
    step.destination.otherBits = OtherBits::Kept;
  if (syntax.mnemonic.ends_with("fmac_f16"))
    step.sources[2].field = step.destination.field;
}

// v_fma_mix: op_sel_hi marks the sources that are halves, and op_sel says which half.
void takeMixedPrecision(Syntax &syntax, VectorStep &step) {
  unsigned high = syntax.takeBits("op_sel"), halves = syntax.takeBits("op_sel_hi");
  for (unsigned position = 0; position < 3; ++position) {
    // LLVM prints an inline constant as if it were a half, but a float source gets the float.
    if (!(halves >> position & 1))
      continue;
    VectorSource &source = step.sources[position];
    source = makeSource(syntax.operands[position + 1], Type::F16);
    source.type = Type::F32;
    source.field = Field::half(high >> position & 1);
    source.widensHalf = true;
  }
  if (syntax.mnemonic != "v_fma_mix_f32") {
    step.destination.field = Field::half(syntax.mnemonic == "v_fma_mixhi_f16");
    step.destination.otherBits = OtherBits::Kept;
  }
}

Field parseField(const std::string &text) {
  unsigned width = text.starts_with("BYTE_") ? 8 : text.starts_with("WORD_") ? 16 : 32;
  return {width == 32 ? 0 : (text.back() - '0') * width, width};
}

void takeSubwordSelection(Syntax &syntax, VectorStep &step) {
  if (auto field = syntax.take("src0_sel"))
    step.sources[0].field = parseField(*field);
  if (auto field = syntax.take("src1_sel"))
    step.sources[1].field = parseField(*field);
  if (auto field = syntax.take("dst_sel")) {
    auto unused = syntax.take("dst_unused");
    step.destination.field = parseField(*field);
    step.destination.otherBits = unused == "UNUSED_PRESERVE" ? OtherBits::Kept
                                 : unused == "UNUSED_SEXT"   ? OtherBits::SignExtended
                                                             : OtherBits::Zeroed;
  }
}

std::optional<VectorStep> decodeStep(Syntax &syntax) {
  std::string name = syntax.mnemonic;
  bool setsExec = name.starts_with("v_cmpx_");
  if (setsExec)
    name.replace(0, 6, "v_cmp");
  if (name.starts_with("v_dual_"))
    name.replace(0, 6, "v");
  if (name == "v_dot4_i32_iu8" || name == "v_dot8_i32_iu4")
    name += ":" + std::to_string(syntax.takeBits("neg_lo") & 3);
  std::optional<VectorStep> step = beginStep(syntax, name);
  if (!step)
    return std::nullopt;

  const Signature &signature = step->operation->signature;
  size_t next = 0;
  if (signature.result != Type::None)
    step->destination.row = syntax.operands[next++].index;
  if (signature.setsFlag && !(setsExec && isRdna(syntax.card)))
    step->flagRegister = syntax.operands[next++].destination();
  std::vector<Operand> sources = sourceOperands(syntax, signature, next);
  if (name.starts_with("v_dot2") && name.ends_with("_f16") &&
      (sources[0].kind == Operand::Kind::Real || sources[1].kind == Operand::Kind::Real))
    throw Fault("the emulator does not implement an inline constant as its pair of halves");
  for (unsigned position = 0; position < signature.sourceCount; ++position)
    step->sources[position] = makeSource(sources[position], signature.sources[position]);

  if (name.starts_with("v_fma_mix"))
    takeMixedPrecision(syntax, *step);
  else if (!name.starts_with("v_dot"))
    takeHalfSelection(syntax, *step, syntax.operands.size() - next);
  takeSubwordSelection(syntax, *step);
  step->shuffle = takeLaneShuffle(syntax);
  step->setsExec = setsExec;
  step->indexedOperands = name == "v_movrels_b32"    ? 1
                          : name == "v_movreld_b32"  ? 8
                          : name == "v_movrelsd_b32" ? 9
                                                     : 0;
  return step;
}

// One element of a packed source: a half of a register, or a register of a pair.
VectorSource packedElement(Operand operand, Type type, bool high) {
  if (is16Bit(type)) {
    VectorSource source = makeSource(operand, type);
    source.field = Field::half(high);
    return source;
  }
  if (high && operand.isRegister())
    ++operand.index;
  else if (high)
    operand = Operand::constant(operand.kind == Operand::Kind::Integer ? operand.integer >> 32 : 0);
  return makeSource(operand, type);
}

Decoded decodePacked(Syntax &syntax, std::string_view name) {
  std::optional<VectorStep> step = beginStep(syntax, "v_" + std::string(name));
  if (!step)
    return nullptr;
  const Signature &signature = step->operation->signature;
  std::vector<Operand> sources = sourceOperands(syntax, signature, 1);
  unsigned high[] = {syntax.takeBits("op_sel"), syntax.takeBits("op_sel_hi", 7)};
  unsigned negated[] = {syntax.takeBits("neg_lo"), syntax.takeBits("neg_hi")};
  // v_pk_mov_b32 takes each element from a source of its own.
  bool isMove = name == "mov_b32";
  if (isMove)
    high[1] = high[0] >> 1;

  VectorStep steps[] = {*step, *step};
  for (unsigned element = 0; element < 2; ++element) {
    for (unsigned position = 0; position < signature.sourceCount; ++position) {
      VectorSource &source = steps[element].sources[position];
      source = packedElement(sources[isMove ? element : position], signature.sources[position],
                             high[element] >> position & 1);
      source.negate = negated[element] >> position & 1;
    }
    unsigned row = syntax.operands[0].index;
    steps[element].destination = is16Bit(signature.result)
                                     ? VectorDestination{row, Field::half(element), OtherBits::Kept}
                                     : VectorDestination{row + element, {}};
  }
  return makeVectorInstruction(steps[0], steps[1]);
}

Decoded decodeSwap(const Syntax &syntax, std::string_view type) {
  Syntax there = syntax;
  there.mnemonic = "v_mov_" + std::string(type);
  Syntax back = there;
  std::swap(back.operands[0], back.operands[1]);
  return decodeDual(there, back);
}

} // namespace

Decoded decodeDual(Syntax &first, Syntax &second) {
  std::optional<VectorStep> steps[] = {decodeStep(first), decodeStep(second)};
  return steps[0] && steps[1] ? makeVectorInstruction(*steps[0], *steps[1]) : nullptr;
}

// The scalar unit's floating-point instructions are those of the vector unit, on one value.
Decoded decodeScalarFloat(Syntax &syntax) {
  std::string_view name = syntax.mnemonic;
  if (!(consumePrefix(name, "s_") || consumePrefix(name, "v_s_")) ||
      (name.find("_f16") == name.npos && name.find("_f32") == name.npos))
    return nullptr;
  syntax.mnemonic = "v_" + std::string(name);
  if (syntax.mnemonic == "v_cvt_hi_f32_f16") {
    syntax.mnemonic = "v_cvt_f32_f16";
    syntax.operands[1].highHalf = true;
  }
  if (syntax.mnemonic.starts_with("v_cmp_"))
    syntax.operands.insert(syntax.operands.begin(), Operand::scalar(reg::scc));
  std::optional<VectorStep> step = decodeStep(syntax);
  return step ? makeScalarInstruction(*step) : nullptr;
}

Decoded decodeVector(Syntax &syntax) {
  std::string_view name = syntax.mnemonic;
  if (consumePrefix(name, "v_pk_"))
    return decodePacked(syntax, name);
  if (consumePrefix(name, "v_swap_"))
    return decodeSwap(syntax, name);
  std::optional<VectorStep> step = decodeStep(syntax);
  return step ? makeVectorInstruction(*step) : nullptr;
}

} // namespace xvcc::emulate

#include "compat/ptx/Matrices.h"

#include "compat/ptx/Instructions.h"
#include "ports/common/TileProducts.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace xvcc::ptx {
namespace {

Value *pairOf(Emitter &e, Value *first, Value *second) {
  Value *empty = PoisonValue::get(FixedVectorType::get(first->getType(), 2));
  return e.ir.CreateInsertElement(e.ir.CreateInsertElement(empty, first, uint64_t{0}), second, 1);
}

Value *narrowed(Emitter &e, Value *sum) {
  return e.callLibrary("__xvcc_half_from_float", e.ir.getInt16Ty(), {sum, e.ir.getInt32(0)});
}

TileElement takeElement(Emitter &e, StringRef type) {
  if (type == "b1") {
    e.takeOne("popc");
    return e.takeOne("and xor") == "and" ? TileElement::AndBit : TileElement::XorBit;
  }
  return StringSwitch<TileElement>(type)
      .Case("f16", TileElement::Half)
      .Case("bf16", TileElement::Bfloat)
      .Case("tf32", TileElement::Tf32)
      .Case("f64", TileElement::Double)
      .EndsWith("8", TileElement::Byte)
      .Default(TileElement::Nibble);
}

} // namespace

unsigned bitsOf(StringRef type) { return std::stoi(type.drop_until(isdigit).str()); }

Values readRegisters(Emitter &e, size_t position, StringRef type, unsigned count) {
  Type held = u32.withWidth(registerBitsOf(type));
  Values registers(count, PoisonValue::get(e.typeOf(held)));
  for (auto [value, element] : zip(registers, e.elements(position, count)))
    value = e.read(element, held);
  return registers;
}

void writeRegisters(Emitter &e, ArrayRef<Value *> registers) {
  for (auto [value, element] : zip(registers, e.elements(0, registers.size())))
    e.write(element, value);
}

Values readSums(Emitter &e, size_t position, StringRef type, unsigned count) {
  Values sums;
  if (type != "f16") {
    for (Value *bits : readRegisters(e, position, type, count))
      sums.push_back(e.ir.CreateBitCast(bits, e.typeOf(*Type::named(type))));
    return sums;
  }
  for (Value *pair : readRegisters(e, position, type, count / 2))
    for (unsigned shift : {0, 16})
      sums.push_back(
          e.callLibrary("__xvcc_half_to_float", e.ir.getFloatTy(),
                        {e.ir.CreateTrunc(e.ir.CreateLShr(pair, shift), e.ir.getInt16Ty())}));
  return sums;
}

void writeSums(Emitter &e, StringRef type, ArrayRef<Value *> sums) {
  if (type != "f16")
    return writeRegisters(e, sums);
  Values pairs;
  for (; !sums.empty(); sums = sums.drop_front(2)) {
    Value *first = narrowed(e, sums[0]);
    pairs.push_back(pairOf(e, first, narrowed(e, sums[1])));
  }
  writeRegisters(e, pairs);
}

Value *readFromLane(Emitter &e, Value *word, Value *lane) {
  return e.callNvvm("shfl.sync.idx.i32", {e.ir.getInt32(~0U), word, lane, e.ir.getInt32(31)});
}

Multiplication::Multiplication(Emitter &e, StringRef a, StringRef b, StringRef sum)
    : e(e), format{takeElement(e, a), 2, a.starts_with("s"), b.starts_with("s")}, factorType(a),
      hasHalfSums(sum == "f16"), saturates(format.isInteger() && e.take("satfinite")) {
  if (a == "f64")
    e.take("rn");
  bool factorsAgree = a == b || (format.isInteger() && bitsOf(a) == bitsOf(b));
  bool sumAgrees = format.isInteger() ? sum == "s32" : sum == (a == "f64" ? a : "f32") || sum == a;
  if (!factorsAgree || !sumAgrees)
    e.failAsMalformed("has types that don't go together");
}

Value *Multiplication::asWords(ArrayRef<Value *> registers) const {
  auto *words = FixedVectorType::get(e.ir.getInt32Ty(), 2);
  if (format.element == TileElement::Double)
    return e.ir.CreateBitCast(registers[0], words);
  auto word = [&](size_t index) {
    Value *bits = index < registers.size() ? registers[index] : e.ir.getInt32(0);
    return format.element == TileElement::Tf32 ? e.ir.CreateAnd(bits, ~0x1fffU) : bits;
  };
  Value *first = word(0);
  return pairOf(e, first, word(1));
}

void Multiplication::actAsWmma(StringRef resultType) {
  hasHalfSums = hasHalfSums && resultType == "f16";
  wordsAtOnce = format.element == TileElement::Tf32 ? 1 : 2;
}

/// Each lane reads its row of A and its two columns of B, and adds with ports/nvidia_bits's code.
void Multiplication::addAsNvidiaDoes(Value **sums, ArrayRef<Value *> a, ArrayRef<Value *> b) const {
  Value *lane = e.callNvvm("read.ptx.sreg.laneid");
  auto lineFrom = [&](ArrayRef<Value *> registers, Value *firstLane) {
    Values words(8, e.ir.getInt32(0));
    for (auto [index, word] : enumerate(registers.take_front(wordsAtOnce)))
      for (unsigned part = 0; part < 4; ++part)
        words[4 * index + part] = readFromLane(e, word, e.ir.CreateOr(firstLane, part));
    return words;
  };
  std::string function =
      ("__xvcc_tensor_sum_" + factorType + (hasHalfSums ? "_f16" : "_f32")).str();
  llvm::Type *word = e.ir.getInt32Ty(), *half = e.ir.getInt16Ty(), *real = e.ir.getFloatTy();
  for (size_t first = 0; first < a.size(); first += wordsAtOnce) {
    Values row = lineFrom(a.drop_front(first), e.ir.CreateAnd(lane, ~3U));
    for (unsigned column : {0, 1}) {
      Value *firstLane = e.ir.CreateOr(e.ir.CreateShl(e.ir.CreateAnd(lane, 3), 3), 4 * column);
      Values arguments = row;
      append_range(arguments, lineFrom(b.drop_front(first), firstLane));
      Value *&sum = sums[column];
      arguments.push_back(hasHalfSums ? e.ir.CreateZExt(narrowed(e, sum), word)
                                      : e.ir.CreateBitCast(sum, word));
      Value *bits = e.callLibrary(function, word, arguments);
      sum = hasHalfSums
                ? e.callLibrary("__xvcc_half_to_float", real, {e.ir.CreateTrunc(bits, half)})
                : e.ir.CreateBitCast(bits, real);
    }
  }
}

void Multiplication::addTo(Value **sums, ArrayRef<Value *> a, ArrayRef<Value *> b) const {
  if (format.element <= TileElement::Tf32 && e.givesNvidiaBits())
    return addAsNvidiaDoes(sums, a, b);
  Value *pair = pairOf(e, sums[0], sums[1]);
  Value *total = saturates ? Constant::getNullValue(pair->getType()) : pair;
  bool isDouble = format.element == TileElement::Double;
  for (size_t step = isDouble ? 1 : 2, first = 0; first < a.size(); first += step) {
    TileFormat own = format;
    own.words = isDouble || a.size() > 1 ? 2 : 1;
    total = createTileProduct(
        e.ir, {own, asWords(a.drop_front(first)), asWords(b.drop_front(first)), total});
  }
  if (saturates)
    total = e.ir.CreateBinaryIntrinsic(Intrinsic::sadd_sat, total, pair);
  for (uint64_t column : {0, 1})
    sums[column] = e.ir.CreateExtractElement(total, column);
}

Translation findMatrixOperation(StringRef opcode) {
  return StringSwitch<Translation>(opcode)
      .Case("mma", multiplyAndAdd)
      .Cases({"ldmatrix", "stmatrix", "movmatrix"}, moveMatrices)
      .Case("wmma", operateOnFragment)
      .Default(nullptr);
}

} // namespace xvcc::ptx

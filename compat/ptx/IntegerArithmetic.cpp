// Integer arithmetic, with its carries.
#include "compat/ptx/Instructions.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace xvcc::ptx {
namespace {

constexpr StringLiteral integers = "u32 s32 u64 s64 u16 s16";

Value *extended(Emitter &e, Value *value, Type type, unsigned width) {
  return e.ir.CreateIntCast(value, e.ir.getIntNTy(width), type.isSigned());
}

/// Writes a + b or a - b. An opcode that ends in `c` takes the carry flag in, and `.cc` sets it.
/// The hardware subtracts by adding ~b and 1, so the flag is then set if nothing was borrowed.
void writeSum(Emitter &e, Value *a, Value *b, bool subtracts) {
  if (e.take("sat"))
    return e.write(
        e.ir.CreateBinaryIntrinsic(subtracts ? Intrinsic::ssub_sat : Intrinsic::sadd_sat, a, b));
  Intrinsic::ID operation =
      subtracts ? Intrinsic::usub_with_overflow : Intrinsic::uadd_with_overflow;
  Value *carryIn =
      e.opcode.ends_with("c") ? e.ir.CreateXor(e.readCarry(), subtracts) : e.ir.getFalse();
  Value *first = e.ir.CreateBinaryIntrinsic(operation, a, b);
  Value *second = e.ir.CreateBinaryIntrinsic(operation, e.ir.CreateExtractValue(first, 0),
                                             e.ir.CreateZExt(carryIn, a->getType()));
  Value *overflows =
      e.ir.CreateOr(e.ir.CreateExtractValue(first, 1), e.ir.CreateExtractValue(second, 1));
  if (e.take("cc"))
    e.writeCarry(e.ir.CreateXor(overflows, subtracts));
  e.write(e.ir.CreateExtractValue(second, 0));
}

void addOrSubtract(Emitter &e) {
  Type type = e.takeType(integers);
  writeSum(e, e.read(1, type), e.read(2, type), e.opcode.starts_with("sub"));
}

void multiply(Emitter &e) {
  bool is24 = e.opcode.ends_with("24");
  StringRef part = e.takeOne(is24 ? "lo hi" : "lo hi wide");
  Type type = e.takeType(is24 ? "u32 s32" : StringRef(integers));
  if (part == "wide" && type.width == 64)
    return e.failAsMalformed("is wider than 64 bits");
  auto factor = [&](size_t position) {
    Value *value = e.ir.CreateTrunc(e.read(position, type), e.ir.getIntNTy(is24 ? 24 : type.width));
    return extended(e, value, type, 2 * type.width);
  };
  Value *product = e.ir.CreateMul(factor(1), factor(2));
  if (part == "hi")
    product = e.ir.CreateLShr(product, is24 ? 16 : type.width);
  Type result = part == "wide" ? type.withWidth(2 * type.width) : type;
  product = e.ir.CreateTrunc(product, e.typeOf(result));
  if (e.opcode.starts_with("mul"))
    return e.write(product);
  writeSum(e, product, e.read(3, result), false);
}

/// PTX leaves the result of a division by zero open, but it never traps.
void divide(Emitter &e) {
  Type type = e.takeType(integers);
  Value *a = e.read(1, type);
  Value *b = e.read(2, type);
  Value *traps = e.ir.CreateIsNull(b);
  if (type.isSigned()) {
    Value *isLowest = e.ir.CreateICmpEQ(a, e.ir.getInt(APInt::getSignedMinValue(type.width)));
    traps = e.ir.CreateOr(traps, e.ir.CreateAnd(isLowest, e.ir.CreateIsNull(e.ir.CreateNot(b))));
  }
  b = e.ir.CreateSelect(traps, ConstantInt::get(b->getType(), 1), b);
  if (e.opcode == "div")
    e.write(type.isSigned() ? e.ir.CreateSDiv(a, b) : e.ir.CreateUDiv(a, b));
  else
    e.write(type.isSigned() ? e.ir.CreateSRem(a, b) : e.ir.CreateURem(a, b));
}

Value *extreme(Emitter &e, bool isMaximum, Type type, Value *a, Value *b) {
  Intrinsic::ID maximum = type.isSigned() ? Intrinsic::smax : Intrinsic::umax;
  Intrinsic::ID minimum = type.isSigned() ? Intrinsic::smin : Intrinsic::umin;
  return e.ir.CreateBinaryIntrinsic(isMaximum ? maximum : minimum, a, b);
}

void minimumOrMaximum(Emitter &e) {
  Type type = e.takeType(integers);
  Value *result = extreme(e, e.opcode == "max", type, e.read(1, type), e.read(2, type));
  e.write(e.take("relu") ? extreme(e, true, type, result, e.ir.getIntN(type.width, 0)) : result);
}

void addDistance(Emitter &e) {
  Type type = e.takeType(integers);
  Value *a = e.read(1, type);
  Value *b = e.read(2, type);
  Value *distance = e.ir.CreateSub(extreme(e, true, type, a, b), extreme(e, false, type, a, b));
  e.write(e.ir.CreateAdd(distance, e.read(3, type)));
}

void absoluteOrNegate(Emitter &e) {
  Value *a = e.read(1, e.takeType("s32 s64 s16"));
  e.write(e.opcode == "neg" ? e.ir.CreateNeg(a)
                            : e.ir.CreateBinaryIntrinsic(Intrinsic::abs, a, e.ir.getFalse()));
}

void dotProduct(Emitter &e) {
  unsigned count = e.opcode == "dp4a" ? 4 : 2;
  unsigned firstByte = count == 2 && e.takeOne("lo hi") == "hi" ? 2 : 0;
  Type left = e.takeType("u32 s32");
  Type right = e.takeType("u32 s32");
  auto field = [&](size_t position, Type type, unsigned width, unsigned index) {
    Value *shifted = e.ir.CreateLShr(e.read(position, type), width * index);
    return extended(e, e.ir.CreateTrunc(shifted, e.ir.getIntNTy(width)), type, 32);
  };
  Value *sum = e.read(3, u32);
  for (unsigned i = 0; i < count; ++i)
    sum = e.ir.CreateAdd(
        sum, e.ir.CreateMul(field(1, left, 32 / count, i), field(2, right, 8, firstByte + i)));
  e.write(sum);
}

} // namespace

Translation findIntegerArithmetic(StringRef opcode) {
  return StringSwitch<Translation>(opcode)
      .Cases({"add", "addc", "sub", "subc"}, addOrSubtract)
      .Cases({"mul", "mad", "madc", "mul24", "mad24"}, multiply)
      .Cases({"div", "rem"}, divide)
      .Cases({"min", "max"}, minimumOrMaximum)
      .Case("sad", addDistance)
      .Cases({"abs", "neg"}, absoluteOrNegate)
      .Cases({"dp4a", "dp2a"}, dotProduct)
      .Default(nullptr);
}

} // namespace xvcc::ptx

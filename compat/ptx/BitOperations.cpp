// Logic, shifts and bit fields. PTX defines shifts and fields of any size, where LLVM does not.
#include "compat/ptx/Instructions.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace xvcc::ptx {
namespace {

constexpr StringLiteral logicTypes = "b32 b64 b16 pred";

void logic(Emitter &e) {
  Type type = e.takeType(logicTypes);
  Instruction::BinaryOps operation = e.opcode == "and"  ? Instruction::And
                                     : e.opcode == "or" ? Instruction::Or
                                                        : Instruction::Xor;
  e.write(e.ir.CreateBinOp(operation, e.read(1, type), e.read(2, type)));
}

void invert(Emitter &e) {
  Value *a = e.read(1, e.takeType(logicTypes));
  e.write(e.opcode == "not" ? e.ir.CreateNot(a)
                            : e.ir.CreateZExt(e.ir.CreateIsNull(a), a->getType()));
}

/// Bit 4a + 2b + c of the table is the result for the bits a, b and c.
void logicTable(Emitter &e) {
  Type type = e.takeType("b32");
  const Operand &table = e.operand(4);
  if (table.kind != Operand::Kind::Integer)
    e.failAsMalformed("needs a number for its table");
  Value *inputs[] = {e.read(3, type), e.read(2, type), e.read(1, type)};
  SmallVector<Value *> choices;
  for (unsigned row = 0; row < 8; ++row)
    choices.push_back(e.ir.getInt32(table.bits >> row & 1 ? ~0U : 0));
  for (Value *input : inputs) {
    for (size_t i = 0; i < choices.size() / 2; ++i) {
      Value *change = e.ir.CreateXor(choices[2 * i], choices[2 * i + 1]);
      choices[i] = e.ir.CreateXor(choices[2 * i], e.ir.CreateAnd(input, change));
    }
    choices.truncate(choices.size() / 2);
  }
  e.write(choices.front());
}

Value *atMost(Emitter &e, Value *count, unsigned limit) {
  return e.ir.CreateBinaryIntrinsic(Intrinsic::umin, count, e.ir.getInt32(limit));
}

Value *shifted(Emitter &e, Instruction::BinaryOps direction, Value *value, Value *count) {
  unsigned width = value->getType()->getIntegerBitWidth();
  Value *result = e.ir.CreateBinOp(
      direction, value, e.ir.CreateZExtOrTrunc(atMost(e, count, width - 1), value->getType()));
  if (direction == Instruction::AShr)
    return result;
  return e.ir.CreateSelect(e.ir.CreateICmpULT(count, e.ir.getInt32(width)), result,
                           e.ir.getIntN(width, 0));
}

Value *lowBits(Emitter &e, Type type, Value *count) {
  return e.ir.CreateNot(
      shifted(e, Instruction::Shl, Constant::getAllOnesValue(e.typeOf(type)), count));
}

/// The low `count` bits of `value`, extended by the type's sign.
Value *extendedField(Emitter &e, Type type, Value *value, Value *count) {
  Value *mask = lowBits(e, type, count);
  Value *field = e.ir.CreateAnd(value, mask);
  if (!type.isSigned())
    return field;
  Value *sign = e.ir.CreateXor(mask, e.ir.CreateLShr(mask, 1));
  return e.ir.CreateSub(e.ir.CreateXor(field, sign), sign);
}

Instruction::BinaryOps rightShift(Type type) {
  return type.isSigned() ? Instruction::AShr : Instruction::LShr;
}

void shift(Emitter &e) {
  Type type = e.takeType("b32 b64 b16 u32 u64 u16 s32 s64 s16");
  e.write(shifted(e, e.opcode == "shl" ? Instruction::Shl : rightShift(type), e.read(1, type),
                  e.read(2, u32)));
}

Value *limitedCount(Emitter &e, StringRef mode, size_t position) {
  Value *count = e.read(position, u32);
  return mode == "clamp" ? atMost(e, count, 32) : e.ir.CreateAnd(count, 31);
}

Value *joinedOperands(Emitter &e) {
  auto half = [&](size_t position) {
    return e.ir.CreateZExt(e.read(position, u32), e.ir.getInt64Ty());
  };
  return e.ir.CreateOr(half(1), e.ir.CreateShl(half(2), 32));
}

void funnelShift(Emitter &e) {
  e.takeType("b32");
  Value *count = e.ir.CreateZExt(limitedCount(e, e.takeOne("clamp wrap"), 3), e.ir.getInt64Ty());
  Value *both = joinedOperands(e);
  both = e.takeOne("l r") == "l" ? e.ir.CreateLShr(e.ir.CreateShl(both, count), 32)
                                 : e.ir.CreateLShr(both, count);
  e.write(e.ir.CreateTrunc(both, e.ir.getInt32Ty()));
}

void extractField(Emitter &e) {
  Type type = e.takeType("u32 s32 u64 s64");
  Value *rest = shifted(e, rightShift(type), e.read(1, type), e.ir.CreateAnd(e.read(2, u32), 0xff));
  e.write(extendedField(e, type, rest, e.ir.CreateAnd(e.read(3, u32), 0xff)));
}

void insertField(Emitter &e) {
  Type type = e.takeType("b32 b64");
  Value *position = e.ir.CreateAnd(e.read(3, u32), 0xff);
  Value *mask = shifted(e, Instruction::Shl, lowBits(e, type, e.ir.CreateAnd(e.read(4, u32), 0xff)),
                        position);
  Value *field = shifted(e, Instruction::Shl, e.read(1, type), position);
  e.write(e.ir.CreateOr(e.ir.CreateAnd(field, mask),
                        e.ir.CreateAnd(e.read(2, type), e.ir.CreateNot(mask))));
}

void makeMask(Emitter &e) {
  Type type = e.takeType("b32");
  StringRef mode = e.takeOne("clamp wrap");
  e.write(shifted(e, Instruction::Shl, lowBits(e, type, limitedCount(e, mode, 2)),
                  limitedCount(e, mode, 1)));
}

void extendField(Emitter &e) {
  Type type = e.takeType("u32 s32");
  e.write(extendedField(e, type, e.read(1, type), limitedCount(e, e.takeOne("clamp wrap"), 2)));
}

Value *leadingZeros(Emitter &e, Value *value) {
  return e.ir.CreateTrunc(e.ir.CreateBinaryIntrinsic(Intrinsic::ctlz, value, e.ir.getFalse()),
                          e.ir.getInt32Ty());
}

void countOrReverse(Emitter &e) {
  Value *a = e.read(1, e.takeType("b32 b64"));
  if (e.opcode == "brev")
    e.write(e.ir.CreateUnaryIntrinsic(Intrinsic::bitreverse, a));
  else if (e.opcode == "clz")
    e.write(leadingZeros(e, a));
  else
    e.write(e.ir.CreateTrunc(e.ir.CreateUnaryIntrinsic(Intrinsic::ctpop, a), e.ir.getInt32Ty()));
}

void findLeadingBit(Emitter &e) {
  Type type = e.takeType("u32 s32 u64 s64");
  Value *a = e.read(1, type);
  if (type.isSigned())
    a = e.ir.CreateXor(a, e.ir.CreateAShr(a, type.width - 1));
  Value *zeros = leadingZeros(e, a);
  Value *found = e.take("shiftamt") ? zeros : e.ir.CreateSub(e.ir.getInt32(type.width - 1), zeros);
  e.write(e.ir.CreateSelect(e.ir.CreateIsNull(a), e.ir.getInt32(~0U), found));
}

void findSetBit(Emitter &e) {
  e.takeType("b32");
  e.write(e.callMath("__fns", e.ir.getInt32Ty(), {e.read(1, u32), e.read(2, u32), e.read(3, u32)}));
}

void permute(Emitter &e) {
  e.takeType("b32");
  // A mode has four selectors, of which the operand picks one.
  uint64_t selectors = StringSwitch<uint64_t>(e.takeAny("f4e b4e rc8 ecl ecr rc16"))
                           .Case("f4e", 0x6543'5432'4321'3210)
                           .Case("b4e", 0x0123'7012'6701'5670)
                           .Case("rc8", 0x3333'2222'1111'0000)
                           .Case("ecl", 0x3333'3222'3211'3210)
                           .Case("ecr", 0x3210'2210'1110'0000)
                           .Case("rc16", 0x3232'1010'3232'1010)
                           .Default(0);
  Value *selector = e.ir.CreateZExt(e.read(3, u32), e.ir.getInt64Ty());
  if (selectors != 0)
    selector =
        e.ir.CreateLShr(e.ir.getInt64(selectors), e.ir.CreateShl(e.ir.CreateAnd(selector, 3), 4));
  Value *bytes = joinedOperands(e);
  Value *result = e.ir.getInt32(0);
  for (unsigned i = 0; i < 4; ++i) {
    Value *nibble = e.ir.CreateLShr(selector, 4 * i);
    Value *byte = e.ir.CreateTrunc(
        e.ir.CreateLShr(bytes, e.ir.CreateShl(e.ir.CreateAnd(nibble, 7), 3)), e.ir.getInt8Ty());
    byte = e.ir.CreateSelect(e.ir.CreateIsNull(e.ir.CreateAnd(nibble, 8)), byte,
                             e.ir.CreateAShr(byte, 7));
    result = e.ir.CreateOr(result, e.ir.CreateShl(e.ir.CreateZExt(byte, e.ir.getInt32Ty()), 8 * i));
  }
  e.write(result);
}

} // namespace

Translation findBitOperation(StringRef opcode) {
  return StringSwitch<Translation>(opcode)
      .Cases({"and", "or", "xor"}, logic)
      .Cases({"not", "cnot"}, invert)
      .Case("lop3", logicTable)
      .Cases({"shl", "shr"}, shift)
      .Case("shf", funnelShift)
      .Case("bfe", extractField)
      .Case("bfi", insertField)
      .Case("bmsk", makeMask)
      .Case("szext", extendField)
      .Cases({"popc", "clz", "brev"}, countOrReverse)
      .Case("bfind", findLeadingBit)
      .Case("fns", findSetBit)
      .Case("prmt", permute)
      .Default(nullptr);
}

} // namespace xvcc::ptx

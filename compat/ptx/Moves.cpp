// mov, which also packs and unpacks, and cvt.
#include "compat/ptx/Instructions.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace xvcc::ptx {
namespace {

void move(Emitter &e) {
  Type type = e.takeType("b32 b64 b16 u32 u64 u16 s32 s64 s16 f32 f64 pred");
  bool unpacks = e.operand(0).kind == Operand::Kind::Vector;
  const Operand &vector = e.operand(unpacks ? 0 : 1);
  if (vector.kind != Operand::Kind::Vector)
    return e.write(e.read(1, type));
  size_t count = vector.elements.size();
  if (type.kind != Type::Kind::Bits || !is_contained({1U, 2U, 4U}, count) || type.width / count < 8)
    return e.failAsMalformed("cannot have a vector of " + Twine(count));
  Type part = type.withWidth(type.width / count);
  Value *whole = unpacks ? e.read(1, type) : e.ir.getIntN(type.width, 0);
  for (auto [index, element] : enumerate(vector.elements)) {
    if (unpacks)
      e.write(element,
              e.ir.CreateTrunc(e.ir.CreateLShr(whole, index * part.width), e.typeOf(part)));
    else
      whole = e.ir.CreateOr(whole,
                            e.ir.CreateShl(e.ir.CreateZExt(e.read(element, part), whole->getType()),
                                           index * part.width));
  }
  if (!unpacks)
    e.write(whole);
}

Value *betweenIntegers(Emitter &e, Value *value, Type from, Type to, bool saturates) {
  if (saturates) {
    constexpr unsigned width = 65;
    APInt lowest = to.isSigned() ? APInt::getSignedMinValue(to.width).sext(width) : APInt(width, 0);
    APInt highest = APInt::getLowBitsSet(width, to.width - to.isSigned());
    value = e.ir.CreateIntCast(value, e.ir.getIntNTy(width), from.isSigned());
    value = e.ir.CreateBinaryIntrinsic(Intrinsic::smax, value, e.ir.getInt(lowest));
    value = e.ir.CreateBinaryIntrinsic(Intrinsic::smin, value, e.ir.getInt(highest));
  }
  return e.ir.CreateIntCast(value, e.typeOf(to), from.isSigned());
}

/// A type's name in CUDA's cast intrinsics.
StringRef castName(Type type) {
  if (type.isFloat())
    return type == f32 ? "float" : "double";
  return type.width == 64 ? (type.isSigned() ? "ll" : "ull") : (type.isSigned() ? "int" : "uint");
}

Value *castIntrinsic(Emitter &e, Value *value, Type from, Type to, StringRef rounding) {
  return e.callMath("__" + castName(from) + "2" + castName(to) + intrinsicSuffix(rounding),
                    e.typeOf(to), {value});
}

Type atLeastWord(Type type) { return type.withWidth(std::max(type.width, 32U)); }

Value *toShortFloat(Emitter &e, Value *value, Type from, Type to, StringRef rounding) {
  unsigned mode =
      StringSwitch<unsigned>(rounding).Case("rz", 1).Case("rp", 2).Case("rm", 3).Default(0);
  StringRef source = from.isFloat() ? castName(from) : from.isSigned() ? "signed" : "unsigned";
  if (!from.isFloat())
    value = betweenIntegers(e, value, from, u64, false);
  return e.callLibrary(libraryPrefix(to) + "from_" + source, e.ir.getInt16Ty(),
                       {value, e.ir.getInt32(mode)});
}

Value *toWhole(Emitter &e, Value *value, Type type, StringRef rounding) {
  StringRef name = StringSwitch<StringRef>(rounding)
                       .Case("rzi", "trunc")
                       .Case("rmi", "floor")
                       .Case("rpi", "ceil")
                       .Default("rint");
  return e.callMath(name + (type == f32 ? "f" : ""), value->getType(), {value});
}

Value *toFloat(Emitter &e, Value *value, Type from, Type to, StringRef rounding) {
  if (!from.isFloat()) {
    value = betweenIntegers(e, value, from, atLeastWord(from), false);
    return castIntrinsic(e, value, atLeastWord(from), to, from.width < to.width ? "rn" : rounding);
  }
  if (from.width > to.width)
    return castIntrinsic(e, value, from, to, rounding);
  if (from.width < to.width)
    return e.withOwnPolicy(e.ir.CreateFPExt(value, e.typeOf(to)));
  if (!e.flushes || to != f32)
    return value;
  return e.callMath("copysignf", value->getType(),
                    {e.callMath("fabsf", value->getType(), {value}), value});
}

Value *saturated(Emitter &e, Value *value, Type type) {
  if (type == f32)
    return e.callMath("__saturatef", value->getType(), {value});
  value = e.callMath("fmax", value->getType(), {value, ConstantFP::get(value->getType(), 0)});
  return e.callMath("fmin", value->getType(), {value, ConstantFP::get(value->getType(), 1)});
}

/// The first source goes into the high half.
void convertToPair(Emitter &e, Type to) {
  StringRef rounding = e.takeOne("rn rz");
  e.takeType("f32");
  auto half = [&](size_t position) {
    return e.ir.CreateZExt(toShortFloat(e, e.read(position, f32), f32, to, rounding),
                           e.ir.getInt32Ty());
  };
  e.write(e.ir.CreateOr(e.ir.CreateShl(half(1), 16), half(2)));
}

void convertToTf32(Emitter &e) {
  e.takeType("f32");
  StringRef rounding = e.takeOne("rna rn rz");
  Value *bits = e.read(1, u32);
  Value *rounded = rounding == "rz" ? bits : e.ir.CreateAdd(bits, e.ir.getInt32(0xfff));
  if (rounding != "rz")
    rounded =
        e.ir.CreateAdd(rounded, rounding == "rna" ? e.ir.getInt32(1)
                                                  : e.ir.CreateAnd(e.ir.CreateLShr(bits, 13), 1));
  Value *isNan = e.ir.CreateICmpUGT(e.ir.CreateAnd(bits, INT32_MAX), e.ir.getInt32(0x7f800000));
  // With `.rna`, a NaN only loses its low bits, even if that leaves an infinity.
  Value *nan = rounding == "rna" ? bits : e.ir.getInt32(INT32_MAX);
  e.write(e.ir.CreateAnd(e.ir.CreateSelect(isNan, nan, rounded), ~0x1fffU));
}

void convert(Emitter &e) {
  if (e.take("tf32"))
    return convertToTf32(e);
  if (e.take("pack"))
    return convertAndPack(e);
  if (StringRef pair = e.takeAny("f16x2 bf16x2"); !pair.empty())
    return convertToPair(e, *Type::named(pair));
  constexpr StringLiteral types = "u32 u64 u16 u8 s32 s64 s16 s8 f32 f64 f16 bf16";
  Type to = e.takeType(types);
  Type from = e.takeType(types);
  bool saturates = e.take("sat");
  e.flushes = !to.isShortFloat() && e.take("ftz");
  Value *value = e.read(e.operand(1), from, Fit::OrWider);
  if (from.isShortFloat()) {
    value = e.callLibrary(libraryPrefix(from) + "to_float", e.ir.getFloatTy(), {value});
    from = f32;
  }

  if (!to.isReal() && !from.isReal()) {
    value = betweenIntegers(e, value, from, to, saturates);
  } else if (!to.isReal()) {
    value = castIntrinsic(e, value, from, atLeastWord(to), e.takeOne("rni rzi rmi rpi"));
    value = betweenIntegers(e, value, atLeastWord(to), to, to.width < 32);
  } else {
    if (StringRef whole = from.isReal() ? e.takeAny("rni rzi rmi rpi") : ""; !whole.empty())
      value = toWhole(e, value, from, whole);
    // 0 and 1 are exact in every format, so clamping may come before rounding.
    if (saturates && from.isReal())
      value = saturated(e, value, from);
    else if (saturates)
      e.failAsUntranslatable();
    StringRef rounding = e.takeAny("rn rz rm rp");
    value = to.isFloat() ? toFloat(e, value, from, to, rounding)
                         : toShortFloat(e, value, from, to, rounding);
  }
  e.write(e.operand(0), value, Fit::OrWider, to.isSigned());
}

} // namespace

Translation findMove(StringRef opcode) {
  return opcode == "mov" ? move : opcode == "cvt" ? convert : nullptr;
}

} // namespace xvcc::ptx

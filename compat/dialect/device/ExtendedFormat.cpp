#include "compat/dialect/device/ExtendedFormat.h"

#include <llvm/ADT/SmallVectorExtras.h>

using namespace llvm;

namespace xvcc::dialect {
namespace {

constexpr uint64_t biasDifference = 16383 - 1023;
constexpr uint64_t largestExtendedExponent = 0x7fff;
constexpr uint64_t largestExponent = 0x7ff;
constexpr uint64_t fractionBits = 52;
constexpr uint64_t extraBits = 63 - fractionBits;

bool holdsQuad(Type *type) { return type->isFP128Ty() || any_of(type->subtypes(), holdsQuad); }

} // namespace

Value *decodeExtended(IRBuilderBase &b, Value *extended) {
  auto word = [&](uint64_t value) { return b.getInt64(value); };
  auto apply = [&](Intrinsic::ID choice, Value *value, uint64_t bound) {
    return b.CreateBinaryIntrinsic(choice, value, word(bound));
  };
  Value *bits = b.CreateBitCast(extended, b.getInt128Ty());
  Value *significand = b.CreateTrunc(bits, b.getInt64Ty());
  Value *top = b.CreateTrunc(b.CreateLShr(bits, 64), b.getInt64Ty());
  Value *wideExponent = b.CreateAnd(top, largestExtendedExponent);
  Value *exponent = b.CreateSub(wideExponent, word(biasDifference));
  Value *normalExponent = apply(Intrinsic::smax, exponent, 1);

  // `kept` ends with the first bit that is rounded off. A denormal loses more.
  Value *dropped = b.CreateAdd(b.CreateSub(normalExponent, exponent), word(extraBits - 1));
  Value *shift = apply(Intrinsic::umin, dropped, 63);
  Value *kept = b.CreateLShr(significand, shift);
  Value *isInexact = b.CreateICmpNE(b.CreateShl(kept, shift), significand);
  Value *breaksTieUp =
      b.CreateOr(b.CreateZExt(isInexact, b.getInt64Ty()), b.CreateAnd(b.CreateLShr(kept, 1), 1));
  Value *rounded = b.CreateLShr(b.CreateAdd(kept, breaksTieUp), 1);
  rounded = b.CreateSelect(b.CreateICmpEQ(shift, dropped), rounded, word(0));

  // The leading bit, and a carry from rounding, add to the exponent.
  Value *field = b.CreateSub(apply(Intrinsic::umin, normalExponent, largestExponent), word(1));
  Value *result = apply(Intrinsic::umin, b.CreateAdd(b.CreateShl(field, fractionBits), rounded),
                        largestExponent << fractionBits);
  Value *isNan = b.CreateAnd(b.CreateICmpEQ(wideExponent, word(largestExtendedExponent)),
                             b.CreateIsNotNull(b.CreateShl(significand, 1)));
  result = b.CreateOr(result, b.CreateShl(b.CreateZExt(isNan, b.getInt64Ty()), fractionBits - 1));
  return b.CreateBitCast(b.CreateOr(result, b.CreateShl(b.CreateLShr(top, 15), 63)),
                         b.getDoubleTy());
}

Value *encodeExtended(IRBuilderBase &b, Value *real) {
  auto word = [&](uint64_t value) { return b.getInt64(value); };
  Value *bits = b.CreateBitCast(real, b.getInt64Ty());
  Value *exponent = b.CreateAnd(b.CreateLShr(bits, fractionBits), largestExponent);
  Value *leading = b.CreateShl(b.CreateZExt(b.CreateIsNotNull(exponent), b.getInt64Ty()), 63);
  Value *significand = b.CreateOr(b.CreateAnd(b.CreateShl(bits, extraBits), INT64_MAX), leading);

  // A denormal becomes normal.
  Value *zeros = b.CreateBinaryIntrinsic(Intrinsic::ctlz, b.CreateOr(significand, 1), b.getFalse());
  Value *top = b.CreateAdd(b.CreateBinaryIntrinsic(Intrinsic::umax, exponent, word(1)),
                           b.CreateSub(word(biasDifference), zeros));
  top = b.CreateSelect(b.CreateIsNull(significand), word(0), top);
  top = b.CreateSelect(b.CreateICmpEQ(exponent, word(largestExponent)),
                       word(largestExtendedExponent), top);
  top = b.CreateOr(top, b.CreateShl(b.CreateLShr(bits, 63), 15));
  Value *whole = b.CreateOr(b.CreateShl(b.CreateZExt(top, b.getInt128Ty()), 64),
                            b.CreateZExt(b.CreateShl(significand, zeros), b.getInt128Ty()));
  return b.CreateBitCast(whole, Type::getFP128Ty(b.getContext()));
}

Type *withIntegersForExtended(Type *type) {
  if (!holdsQuad(type))
    return type;
  if (auto *array = dyn_cast<ArrayType>(type))
    return ArrayType::get(withIntegersForExtended(array->getElementType()),
                          array->getNumElements());
  if (auto *record = dyn_cast<StructType>(type))
    return StructType::get(type->getContext(),
                           map_to_vector(record->elements(), withIntegersForExtended),
                           record->isPacked());
  return type->getWithNewType(Type::getInt128Ty(type->getContext()));
}

Constant *withExtendedFormat(Constant *constant, Type *type) {
  if (!holdsQuad(constant->getType()))
    return constant;
  if (isa<UndefValue>(constant))
    return UndefValue::get(type);
  if (constant->isNullValue())
    return Constant::getNullValue(type);
  if (auto *real = dyn_cast<ConstantFP>(constant)) {
    APFloat value = real->getValue();
    bool isInexact = false;
    value.convert(APFloat::x87DoubleExtended(), RoundingMode::NearestTiesToEven, &isInexact);
    return ConstantExpr::getBitCast(
        ConstantInt::get(type->getContext(), value.bitcastToAPInt().zext(128)), type);
  }
  SmallVector<Constant *> parts;
  for (auto [index, part] : enumerate(constant->operand_values()))
    parts.push_back(
        withExtendedFormat(cast<Constant>(part), GetElementPtrInst::getTypeAtIndex(type, index)));
  if (auto *array = dyn_cast<ArrayType>(type))
    return ConstantArray::get(array, parts);
  if (auto *record = dyn_cast<StructType>(type))
    return ConstantStruct::get(record, parts);
  return ConstantVector::get(parts);
}

} // namespace xvcc::dialect

// Floating-point arithmetic, as calls of the Math API's intrinsics. Nothing is fused, unless
// ports/nvidia_bits/Contraction.cpp does it.
#include "compat/ptx/Instructions.h"
#include "ports/nvidia/InlinePtx.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/FormatVariadic.h>

using namespace llvm;

namespace xvcc::ptx {
namespace {

constexpr StringLiteral roundings = "rn rz rm rp";

SmallVector<Value *> readOperands(Emitter &e, Type type, unsigned count) {
  SmallVector<Value *> operands;
  for (unsigned position = 1; position <= count; ++position)
    operands.push_back(e.read(position, type));
  return operands;
}

unsigned arityOf(StringRef opcode) {
  return StringSwitch<unsigned>(opcode)
      .Cases({"fma", "mad"}, 3)
      .Cases({"add", "sub", "mul", "div"}, 2)
      .Default(1);
}

/// On __half, __nv_bfloat16 and their pairs.
void shortArithmetic(Emitter &e, Type type) {
  bool isRounded = e.take("rn");
  StringRef form = arityOf(e.opcode) != 2 ? ""
                   : isRounded            ? "_rn"
                   : type.width == 32     ? "_paired"
                                          : "";
  std::string operation = StringSwitch<std::string>(e.opcode)
                              .Case("sub", "add")
                              .Case("ex2", "exp2_approx")
                              .Case("tanh", "tanh_approx")
                              .Default(e.opcode.str());
  llvm::Type *bits = e.ir.getInt16Ty();
  SmallVector<Value *> operands = readOperands(e, type, arityOf(e.opcode));
  Value *result = e.ir.getIntN(type.width, 0);
  for (unsigned shift = 0; shift < type.width; shift += 16) {
    auto lanes = map_to_vector(operands, [&](Value *whole) {
      return e.ir.CreateTrunc(e.ir.CreateLShr(whole, shift), bits);
    });
    if (e.opcode == "sub")
      lanes[1] = e.callLibrary(libraryPrefix(type) + "neg", bits, {lanes[1]});
    Value *lane = e.callLibrary(libraryPrefix(type) + operation + form, bits, lanes);
    result = e.ir.CreateOr(result, e.ir.CreateShl(e.ir.CreateZExt(lane, result->getType()), shift));
  }
  e.write(result);
}

Type takeRealType(Emitter &e, bool allowsShort) {
  Type type = e.takeType(allowsShort ? "f32 f64 f16 f16x2 bf16 bf16x2" : "f32 f64");
  e.flushes = type == f32 && e.take("ftz");
  return type;
}

void writeResult(Emitter &e, Type type, Value *result) {
  if (type == f32 && e.take("sat"))
    result = e.callMath("__saturatef", result->getType(), {result});
  e.write(result);
}

void writeRounded(Emitter &e, Type type, StringRef rounding) {
  bool isFused = arityOf(e.opcode) == 3;
  std::string name =
      isFused ? (type == f32 ? "__fmaf" : "__fma") : (type == f32 ? "__f" : "__d") + e.opcode.str();
  writeResult(e, type,
              e.callMath(name + intrinsicSuffix(rounding), e.typeOf(type),
                         readOperands(e, type, arityOf(e.opcode))));
}

void writeContractible(Emitter &e, Type type) {
  StringRef format = type == f64 ? "__xvcc_double_"
                     : e.flushes ? "__xvcc_flushed_float_"
                                 : "__xvcc_float_";
  SmallVector<Value *> operands = readOperands(e, type, 2);
  if (e.opcode == "sub")
    operands[1] = e.callLibrary(format + "neg", e.typeOf(type), {operands[1]});
  writeResult(
      e, type,
      e.callLibrary(format + (e.opcode == "mul" ? "mul" : "add"), e.typeOf(type), operands));
}

void arithmetic(Emitter &e) {
  Type type = takeRealType(e, e.opcode != "mad");
  if (type.isShortFloat())
    return shortArithmetic(e, type);
  StringRef rounding = e.takeAny(roundings);
  if (rounding.empty() && arityOf(e.opcode) == 2 && e.givesNvidiaBits())
    return writeContractible(e, type);
  writeRounded(e, type, rounding);
}

Value *flushedDouble(Emitter &e, Value *x) {
  Value *bits = e.ir.CreateBitCast(x, e.ir.getInt64Ty());
  Value *isTiny = e.ir.CreateIsNull(e.ir.CreateAnd(bits, 0x7ff0'0000'0000'0000));
  return e.ir.CreateBitCast(
      e.ir.CreateSelect(isTiny, e.ir.CreateAnd(bits, APInt::getSignMask(64)), bits), x->getType());
}

/// Only rcp and rsqrt have one. A rounded result is within its bounds.
void approximateDouble(Emitter &e) {
  bool flushes = e.take("ftz");
  Value *x = flushes ? flushedDouble(e, e.read(1, f64)) : e.read(1, f64);
  Value *result = e.callMath(e.opcode == "rcp" ? "__drcp_rn" : "rsqrt", x->getType(), {x});
  e.write(flushes ? flushedDouble(e, result) : result);
}

/// The instruction stays, in the form in which ports/nvidia_bits finds it.
void keepApproximation(Emitter &e, Type type) {
  bool flushes = e.flushes || e.take("ftz");
  // PTX has no tanh.ftz, and of the doubles only these.
  if (type == f64 ? e.opcode != "rsqrt" && !(e.opcode == "rcp" && flushes)
                  : e.opcode == "tanh" && flushes)
    return e.failAsUntranslatable();
  std::string text =
      formatv("{0}.approx{1}.f{2} $0, $1;", e.opcode, flushes ? ".ftz" : "", type.width);
  e.write(createPtx(e.ir, e.typeOf(type), text, type == f64 ? "=d,d" : "=f,f", {e.read(1, type)}));
}

void divideOverFullRange(Emitter &e) {
  if (!e.givesNvidiaBits())
    return writeRounded(e, f32, "rn");
  SmallVector<Value *> operands = readOperands(e, f32, 2);
  e.write(e.withOwnPolicy(e.ir.CreateFDiv(operands[0], operands[1]),
                          Policy().with(Setting::PrecDiv, false)));
}

void approximation(Emitter &e) {
  Type type = takeRealType(e, e.opcode == "ex2" || e.opcode == "tanh");
  bool mayRound = is_contained({"div", "rcp", "sqrt"}, e.opcode);
  if (e.opcode == "div" && type == f32 && e.take("full"))
    return divideOverFullRange(e);
  StringRef mode = e.takeOne(mayRound ? "approx rn rz rm rp" : "approx");
  if (mode != "approx")
    return writeRounded(e, type, mode);
  if (type.isShortFloat()) {
    if (e.opcode == "ex2" && type.kind != Type::Kind::Half)
      e.takeOne("ftz");
    return shortArithmetic(e, type);
  }
  if (e.givesNvidiaBits() && e.opcode != "div")
    return keepApproximation(e, type);
  if (type == f64)
    return e.opcode == "rcp" || e.opcode == "rsqrt" ? approximateDouble(e)
                                                    : e.failAsUntranslatable();
  std::string name = StringSwitch<std::string>(e.opcode)
                         .Case("div", "__fdividef")
                         .Case("ex2", "exp2f")
                         .Case("lg2", "__log2f")
                         .Cases({"sin", "cos", "tanh"}, "__" + e.opcode.str() + "f")
                         .Default("__xvcc_fast_" + e.opcode.str() + "f");
  e.write(e.callMath(name, e.ir.getFloatTy(), readOperands(e, type, arityOf(e.opcode))));
}

Value *callByType(Emitter &e, const Twine &name, Type type, ArrayRef<Value *> arguments) {
  return e.callMath(name + (type == f32 ? "f" : ""), e.typeOf(type), arguments);
}

void absoluteOrNegate(Emitter &e) {
  Type type = takeRealType(e, true);
  Value *a = e.read(1, type);
  if (type.isFloat())
    return e.write(e.opcode == "abs" ? callByType(e, "fabs", type, {a})
                                     : e.withOwnPolicy(e.ir.CreateFNeg(a)));
  APInt signs = APInt::getSplat(type.width, APInt::getSignMask(16));
  e.write(e.opcode == "abs" ? e.ir.CreateAnd(a, ~signs) : e.ir.CreateXor(a, signs));
}

void shortMinimumOrMaximum(Emitter &e, Type type) {
  bool isHalf = type.kind == Type::Kind::Half, flushes = isHalf && e.take("ftz"),
       keepsNan = e.take("NaN");
  auto isNan = [&](Value *x) {
    return e.ir.CreateICmpUGT(e.ir.CreateAnd(x, 0x7fff), e.ir.getInt16(isHalf ? 0x7c00 : 0x7f80));
  };
  // As signed numbers these order like the reals, with -0 below +0.
  auto rank = [&](Value *x) {
    return e.ir.CreateXor(x, e.ir.CreateLShr(e.ir.CreateAShr(x, 15), 1));
  };
  SmallVector<Value *, 2> lanes = readShortFloats(e, 1, type, flushes);
  for (auto [a, b] : zip(lanes, readShortFloats(e, 2, type, flushes))) {
    Value *wins = e.ir.CreateICmp(e.opcode == "min" ? CmpInst::ICMP_SLT : CmpInst::ICMP_SGT,
                                  rank(a), rank(b));
    Value *chosen =
        e.ir.CreateSelect(isNan(a), b, e.ir.CreateSelect(e.ir.CreateOr(isNan(b), wins), a, b));
    a = e.ir.CreateSelect(keepsNan ? e.ir.CreateOr(isNan(a), isNan(b)) : isNan(chosen),
                          e.ir.getInt16(0x7fff), chosen);
  }
  writeShortFloats(e, lanes);
}

void minimumOrMaximum(Emitter &e) {
  Type type = takeRealType(e, true);
  if (type.isShortFloat())
    return shortMinimumOrMaximum(e, type);
  SmallVector<Value *> operands = readOperands(e, type, 2);
  Value *result = callByType(e, "f" + e.opcode, type, operands);
  if (e.take("NaN"))
    result = e.ir.CreateSelect(e.withOwnPolicy(e.ir.CreateFCmpUNO(operands[0], operands[1])),
                               ConstantFP::getNaN(result->getType(), false, 0x3fffff), result);
  e.write(result);
}

/// The sign comes first, unlike in C.
void copySign(Emitter &e) {
  Type type = e.takeType("f32 f64");
  e.write(callByType(e, "copysign", type, {e.read(2, type), e.read(1, type)}));
}

void classify(Emitter &e) {
  // PTX counts zero as normal.
  FPClassTest classes =
      StringSwitch<FPClassTest>(e.takeOne("finite infinite number notanumber normal subnormal"))
          .Case("finite", fcFinite)
          .Case("infinite", fcInf)
          .Case("number", ~fcNan)
          .Case("notanumber", fcNan)
          .Case("normal", fcNormal | fcZero)
          .Default(fcSubnormal);
  e.write(e.withOwnPolicy(e.ir.createIsFPClass(e.read(1, e.takeType("f32 f64")), classes)));
}

} // namespace

SmallVector<Value *, 2> readShortFloats(Emitter &e, size_t position, Type type, bool flushes) {
  Value *whole = e.read(position, type);
  SmallVector<Value *, 2> lanes;
  for (unsigned shift = 0; shift < type.width; shift += 16) {
    Value *lane = e.ir.CreateTrunc(e.ir.CreateLShr(whole, shift), e.ir.getInt16Ty());
    if (flushes)
      lane = e.ir.CreateSelect(e.ir.CreateIsNull(e.ir.CreateAnd(lane, 0x7c00)),
                               e.ir.CreateAnd(lane, 0x8000), lane);
    lanes.push_back(lane);
  }
  return lanes;
}

void writeShortFloats(Emitter &e, ArrayRef<Value *> lanes) {
  Value *whole = e.ir.getIntN(16 * lanes.size(), 0);
  for (auto [index, lane] : enumerate(lanes))
    whole =
        e.ir.CreateOr(whole, e.ir.CreateShl(e.ir.CreateZExt(lane, whole->getType()), 16 * index));
  e.write(whole);
}

Translation findRealArithmetic(StringRef opcode) {
  return StringSwitch<Translation>(opcode)
      .Cases({"add", "sub", "mul", "fma", "mad"}, arithmetic)
      .Cases({"div", "rcp", "sqrt", "rsqrt", "sin", "cos", "lg2", "ex2", "tanh"}, approximation)
      .Cases({"abs", "neg"}, absoluteOrNegate)
      .Cases({"min", "max"}, minimumOrMaximum)
      .Case("copysign", copySign)
      .Case("testp", classify)
      .Default(nullptr);
}

} // namespace xvcc::ptx

// Comparisons and selections.
#include "compat/ptx/Instructions.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace xvcc::ptx {
namespace {

constexpr StringLiteral values = "b32 b64 b16 u32 u64 u16 s32 s64 s16 f32 f64";

Value *compareReals(Emitter &e, Value *a, Value *b) {
  using enum CmpInst::Predicate;
  auto predicate = StringSwitch<CmpInst::Predicate>(
                       e.takeOne("eq ne lt le gt ge equ neu ltu leu gtu geu num nan"))
                       .Case("eq", FCMP_OEQ)
                       .Case("ne", FCMP_ONE)
                       .Case("lt", FCMP_OLT)
                       .Case("le", FCMP_OLE)
                       .Case("gt", FCMP_OGT)
                       .Case("ge", FCMP_OGE)
                       .Case("equ", FCMP_UEQ)
                       .Case("neu", FCMP_UNE)
                       .Case("ltu", FCMP_ULT)
                       .Case("leu", FCMP_ULE)
                       .Case("gtu", FCMP_UGT)
                       .Case("geu", FCMP_UGE)
                       .Case("num", FCMP_ORD)
                       .Default(FCMP_UNO);
  e.flushes = e.take("ftz");
  return e.withOwnPolicy(e.ir.CreateFCmp(predicate, a, b));
}

Value *compare(Emitter &e, Type type) {
  Value *a = e.read(1, type);
  Value *b = e.read(2, type);
  if (type.isFloat())
    return compareReals(e, a, b);
  using enum CmpInst::Predicate;
  auto predicate =
      StringSwitch<CmpInst::Predicate>(
          e.takeOne(type.isSigned() ? "eq ne lt le gt ge" : "eq ne lt le gt ge lo ls hi hs"))
          .Cases({"lt", "lo"}, ICMP_ULT)
          .Cases({"le", "ls"}, ICMP_ULE)
          .Cases({"gt", "hi"}, ICMP_UGT)
          .Cases({"ge", "hs"}, ICMP_UGE)
          .Case("eq", ICMP_EQ)
          .Default(ICMP_NE);
  return e.ir.CreateICmp(type.isSigned() ? ICmpInst::getSignedPredicate(predicate) : predicate, a,
                         b);
}

/// Joins a comparison to the fourth operand, if the instruction has an operator for that.
Value *joined(Emitter &e, StringRef join, Value *holds) {
  if (join.empty())
    return holds;
  Value *other = e.read(3, pred);
  return join == "and"  ? e.ir.CreateAnd(holds, other)
         : join == "or" ? e.ir.CreateOr(holds, other)
                        : e.ir.CreateXor(holds, other);
}

void setPredicate(Emitter &e) {
  Value *holds = compare(e, e.takeType(values));
  StringRef join = e.takeAny("and or xor");
  e.writePair(joined(e, join, holds), joined(e, join, e.ir.CreateNot(holds)));
}

void setWord(Emitter &e) {
  Type result = e.takeType("u32 s32 f32");
  Value *holds = compare(e, e.takeType(values));
  uint32_t whenTrue = result == f32 ? llvm::bit_cast<uint32_t>(1.0F) : ~0U;
  e.write(e.ir.CreateSelect(joined(e, e.takeAny("and or xor"), holds), e.ir.getInt32(whenTrue),
                            e.ir.getInt32(0)));
}

/// On bits, so that no policy touches a float that is only copied.
void writeChoice(Emitter &e, Type type, Value *choosesFirst) {
  auto bits = [&](size_t position) {
    return e.ir.CreateBitCast(e.read(position, type), e.ir.getIntNTy(type.width));
  };
  e.write(e.ir.CreateSelect(choosesFirst, bits(1), bits(2)));
}

void selectByPredicate(Emitter &e) { writeChoice(e, e.takeType(values), e.read(3, pred)); }

void selectBySign(Emitter &e) {
  Type type = e.takeType(values);
  Type tested = e.takeType("s32 f32");
  e.flushes = e.take("ftz");
  Value *c = e.read(3, tested);
  writeChoice(e, type,
              tested == f32
                  ? e.withOwnPolicy(e.ir.CreateFCmpOGE(c, ConstantFP::getZero(c->getType())))
                  : e.ir.CreateIsNotNeg(c));
}

} // namespace

Translation findComparison(StringRef opcode) {
  return StringSwitch<Translation>(opcode)
      .Case("setp", setPredicate)
      .Case("set", setWord)
      .Case("selp", selectByPredicate)
      .Case("slct", selectBySign)
      .Default(nullptr);
}

} // namespace xvcc::ptx

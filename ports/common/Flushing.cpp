//   %s = call float @xvcc.addition.f32.1(%a, %b)    %s = flush(fadd(flush(%a), flush(%b)))
//
// where flush(x) clears all but the sign of a float whose exponent is zero.
#include "ports/common/Flushing.h"

#include "flags/passes/Operation.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

constexpr StringLiteral denormalMode = "denormal-fp-math-f32";

Value *createFlush(IRBuilderBase &builder, Value *value) {
  Value *bits = builder.CreateBitCast(value, builder.getInt32Ty());
  Value *isTiny = builder.CreateIsNull(builder.CreateAnd(bits, 0x7f800000));
  Value *kept = builder.CreateSelect(isTiny, builder.CreateAnd(bits, 0x80000000), bits);
  return builder.CreateBitCast(kept, value->getType());
}

/// Whether flushed operands can give a denormal result.
bool canUnderflow(Opcode opcode) {
  return is_contained({Opcode::Add, Opcode::Subtract, Opcode::Multiply, Opcode::Divide,
                       Opcode::MultiplyAdd, Opcode::Narrow},
                      opcode);
}

/// Whether denormals can change its result. A comparison with a normal number is the same.
bool dependsOnMode(const Operation &operation) {
  auto isNormal = [](Value *value) {
    auto *constant = dyn_cast<ConstantFP>(value);
    return constant && !constant->isZero() && !constant->getValue().isDenormal();
  };
  if (operation.opcode != Opcode::Compare)
    return operation.involvesFloat();
  return operation.involvesFloat() && operation.predicate != CmpInst::FCMP_UNO &&
         operation.predicate != CmpInst::FCMP_ORD && none_of(operation.operands, isNormal);
}

class FlushExpander {
public:
  void expand(Operation operation) {
    IRBuilder<> builder(operation.instruction);
    if (!operation.flushes() || !dependsOnMode(operation)) {
      if (operation.isTagged())
        operation.replaceWith(operation.createPlain(builder));
      return;
    }
    for (Value *&operand : operation.operands)
      if (operand->getType()->isFloatTy() && !isFlushed(operand))
        operand = createFlush(builder, operand);
    Value *result =
        operation.opcode == Opcode::Flush ? operation.operands[0] : operation.createPlain(builder);
    if (canUnderflow(operation.opcode))
      result = createFlush(builder, result);
    flushed.insert(result);
    operation.replaceWith(result);
  }

private:
  bool isFlushed(Value *value) const {
    Value *operand = nullptr;
    if (match(value, m_CombineOr(m_FNeg(m_Value(operand)), m_FAbs(m_Value(operand)))) &&
        isFlushed(operand))
      return true;
    return flushed.contains(value) || isa<SIToFPInst, UIToFPInst>(value);
  }

  SmallPtrSet<Value *, 32> flushed;
};

} // namespace

void expandFlushing(Function &function) {
  FlushExpander expander;
  forEachOperation(function, [&](const Operation &operation) { expander.expand(operation); });
  clearDenormalMode(function);
}

bool canRunInFlushMode(Function &function) {
  bool can = true;
  forEachOperation(function, [&](const Operation &operation) {
    // In flush mode the optimiser may still drop the flush of x·1.
    can &= !dependsOnMode(operation) ||
           (operation.flushes() && !operation.policy.has(Setting::Reproducible));
  });
  return can;
}

bool flushesEverywhere(Function &function) {
  bool flushes = false;
  forEachOperation(function, [&](const Operation &operation) { flushes |= operation.flushes(); });
  return flushes && canRunInFlushMode(function);
}

void assumeFlushMode(Function &function) {
  forEachOperation(function, [](const Operation &operation) {
    if (!operation.isTagged())
      return;
    IRBuilder<> builder(operation.instruction);
    operation.replaceWith(operation.opcode == Opcode::Flush
                              ? createFlush(builder, operation.operands[0])
                              : operation.createPlain(builder));
  });
  function.addFnAttr(denormalMode, "preserve-sign,preserve-sign");
}

void makeFlushingExplicit(Module &module) {
  for (Function &function : module) {
    forEachOperation(function, [](const Operation &operation) {
      if (operation.isTagged() || !operation.flushes())
        return;
      IRBuilder<> builder(operation.instruction);
      operation.replaceWith(operation.createTagged(builder));
    });
    clearDenormalMode(function);
  }
  setModulePolicy(module, Policy());
}

void setUnknownDenormalMode(Module &module) {
  bool flushes = modulePolicy(module).has(Setting::Ftz);
  for (Function &function : module) {
    clearDenormalMode(function);
    if (flushes && !function.isDeclaration())
      function.addFnAttr(denormalMode, "dynamic,dynamic");
  }
}

void clearDenormalMode(Function &function) { function.removeFnAttr(denormalMode); }

} // namespace xvcc

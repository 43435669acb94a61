//   call float @llvm.sin.f32(float %x)      call float @__xvcc_math_sinf(float %x)
//   call float @tgammaf(float %x)           call float @__xvcc_math_tgammaf(float %x)
//   call float @__nv_fast_expf(float %x)    call float @__xvcc_math___expf(float %x)
//   frem double %x, %y                      call double @__xvcc_math_fmod(double %x, double %y)
//   fptosi float %x to i16                  trunc (call i32 @__xvcc_math___float2int_rz(%x))
#include "compat/device/linker/MapMathCalls.h"

#include "compat/device/linker/MathFunctions.h"
#include "flags/passes/MathSeam.h"
#include "flags/passes/WrittenPolicy.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

using namespace llvm;

namespace xvcc {
namespace {

/// Builds the replacement of one instruction, under its policy.
class Rewriter : public IRBuilder<ConstantFolder, IRBuilderCallbackInserter> {
public:
  explicit Rewriter(Instruction &original)
      : IRBuilder(original.getContext(), ConstantFolder(),
                  IRBuilderCallbackInserter([&original](Instruction *created) {
                    created->setMetadata(writtenPolicyKind,
                                         original.getMetadata(writtenPolicyKind));
                  })) {
    SetInsertPoint(&original);
  }

  /// Null if there is no such function with as many parameters.
  Value *callMath(const Twine &name, ArrayRef<Value *> arguments) {
    const MathFunction *function = findMathFunction(name.str());
    FunctionType *type = function ? function->type(getContext()) : nullptr;
    if (!type || type->getNumParams() != arguments.size())
      return nullptr;
    SmallVector<Value *> converted;
    for (auto [argument, parameter] : zip(arguments, type->params()))
      converted.push_back(convert(argument, parameter));
    Module &module = *GetInsertBlock()->getModule();
    return CreateCall(module.getOrInsertFunction((mathSeamPrefix + name).str(), type), converted);
  }

  /// The double function `name`, or its float form for a narrower first argument.
  Value *callOverload(StringRef name, ArrayRef<Value *> arguments) {
    return callMath(name + (arguments[0]->getType()->isDoubleTy() ? "" : "f"), arguments);
  }

  Value *convert(Value *value, Type *type) {
    if (value->getType() == type)
      return value;
    return CreateCast(CastInst::getCastOpcode(value, true, type, true), value, type);
  }
};

bool isMathIntrinsic(const Instruction &instruction) {
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  return call && call->arg_size() != 0 && !call->getCalledFunction()->isTargetIntrinsic() &&
         call->getArgOperand(0)->getType()->isFPOrFPVectorTy();
}

Value *splitIntoLanes(Instruction &instruction) {
  auto *type = dyn_cast<FixedVectorType>(instruction.getType());
  bool isOperation =
      isa<BinaryOperator, UnaryOperator, CmpInst, FPExtInst, FPTruncInst, FPToSIInst, FPToUIInst>(
          instruction);
  if (!type || !(isOperation || isMathIntrinsic(instruction)) ||
      !instruction.getOperand(0)->getType()->isFPOrFPVectorTy())
    return nullptr;
  Rewriter builder(instruction);
  Value *result = PoisonValue::get(type);
  for (unsigned lane = 0; lane < type->getNumElements(); ++lane) {
    SmallVector<Value *> operands;
    for (Value *operand : instruction.operands())
      operands.push_back(
          operand->getType()->isVectorTy() ? builder.CreateExtractElement(operand, lane) : operand);
    Value *scalar = nullptr;
    if (auto *call = dyn_cast<IntrinsicInst>(&instruction)) {
      scalar = builder.CreateIntrinsic(type->getElementType(), call->getIntrinsicID(),
                                       ArrayRef(operands).drop_back());
    } else {
      Instruction *copy = instruction.clone();
      copy->mutateType(type->getElementType());
      for (auto [index, operand] : enumerate(operands))
        copy->setOperand(index, operand);
      scalar = builder.Insert(copy);
    }
    result = builder.CreateInsertElement(result, scalar, lane);
  }
  return result;
}

/// The GPUs' back ends can expand a plain cast of any width, but not a saturating one.
Value *saturateWideCast(Rewriter &builder, CastInst &cast) {
  bool isSigned = isa<FPToSIInst>(cast);
  unsigned width = cast.getType()->getIntegerBitWidth();
  APInt topBit = APInt::getSignMask(width);
  APInt lowest = isSigned ? topBit : APInt::getZero(width);
  double limit = std::ldexp(1, isSigned ? width - 1 : width);
  Value *x = cast.getOperand(0);
  Value *result = builder.CreateCast(cast.getOpcode(), x, cast.getType());
  auto replaceIf = [&](CmpInst::Predicate predicate, double bound, const APInt &replacement) {
    Value *applies = builder.CreateFCmp(predicate, x, ConstantFP::get(x->getType(), bound));
    result = builder.CreateSelect(applies, builder.getInt(replacement), result);
  };
  replaceIf(CmpInst::FCMP_OLE, isSigned ? -limit : 0, lowest);
  replaceIf(CmpInst::FCMP_OGE, limit, ~lowest);
  replaceIf(CmpInst::FCMP_UNO, 0, topBit);
  return result;
}

Value *mapCast(CastInst &cast) {
  Rewriter builder(cast);
  bool isSigned = isa<FPToSIInst>(cast);
  unsigned width = cast.getType()->getIntegerBitWidth();
  if (width > 64)
    return saturateWideCast(builder, cast);
  Value *converted =
      builder.callMath(Twine(cast.getSrcTy()->isDoubleTy() ? "__double2" : "__float2") +
                           (isSigned ? "" : "u") + (width > 32 ? "ll" : "int") + "_rz",
                       cast.getOperand(0));
  return builder.CreateTrunc(converted, cast.getType());
}

Value *mapClassTest(IntrinsicInst &test) {
  Rewriter builder(test);
  uint64_t classes = cast<ConstantInt>(test.getArgOperand(1))->getZExtValue();
  StringRef name = classes == fcNan      ? "__isnan"
                   : classes == fcInf    ? "__isinf"
                   : classes == fcFinite ? "__finite"
                                         : "";
  if (name.empty())
    return nullptr;
  return builder.CreateIsNotNull(builder.callOverload(name, test.getArgOperand(0)));
}

/// The intrinsics that return two values, where C returns one through a pointer.
Value *mapPair(IntrinsicInst &call, StringRef name) {
  Rewriter builder(call);
  auto *type = cast<StructType>(call.getType());
  IRBuilder<> entry(&*call.getFunction()->getEntryBlock().getFirstInsertionPt());
  Value *pair = entry.CreateAlloca(type);
  Value *second = builder.CreateStructGEP(type, pair, 1);
  if (name.starts_with("sincos"))
    builder.callOverload(name, {call.getArgOperand(0), pair, second});
  else
    builder.CreateStore(builder.callOverload(name, {call.getArgOperand(0), second}), pair);
  return builder.CreateLoad(type, pair);
}

Value *mapIntrinsic(IntrinsicInst &call) {
  if (call.getIntrinsicID() == Intrinsic::is_fpclass)
    return mapClassTest(call);
  StringRef name = Intrinsic::getBaseName(call.getIntrinsicID()).drop_front(strlen("llvm."));
  if (call.getType()->isStructTy())
    return mapPair(call, name);
  name = StringSwitch<StringRef>(name)
             .Cases({"minnum", "minimumnum"}, "fmin")
             .Cases({"maxnum", "maximumnum"}, "fmax")
             .Case("roundeven", "rint")
             .Case("fmuladd", "fma")
             .Case("powi", "pow")
             .Default(name);
  Rewriter builder(call);
  Value *result = builder.callOverload(name, SmallVector<Value *>(call.args()));
  return result ? builder.convert(result, call.getType()) : nullptr;
}

Value *mapInstruction(Instruction &instruction) {
  // The Math API has nothing wider than double.
  if (instruction.getNumOperands() != 0 && instruction.getOperand(0)->getType()->isFP128Ty())
    return nullptr;
  if (isa<FPToSIInst, FPToUIInst>(instruction))
    return mapCast(cast<CastInst>(instruction));
  if (isMathIntrinsic(instruction))
    return mapIntrinsic(cast<IntrinsicInst>(instruction));
  if (instruction.getOpcode() != Instruction::FRem)
    return nullptr;
  Rewriter builder(instruction);
  return builder.convert(builder.callOverload("fmod", SmallVector<Value *>(instruction.operands())),
                         instruction.getType());
}

void rewriteAll(Function &function, Value *(*rewrite)(Instruction &)) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (Value *replacement = rewrite(instruction)) {
      instruction.replaceAllUsesWith(replacement);
      instruction.eraseFromParent();
    }
  }
}

/// The function that a name of libm or of libdevice stands for.
const MathFunction *findByLinkName(StringRef name) {
  if (name.consume_front("__nv_fast_"))
    return findMathFunction(("__" + name).str());
  if (!name.consume_front("__nv_"))
    return findMathFunction(name);
  const MathFunction *function = findMathFunction(name);
  return function ? function : findMathFunction(("__" + name).str());
}

} // namespace

void mapMathCalls(Module &module) {
  for (Function &function : make_early_inc_range(module)) {
    rewriteAll(function, splitIntoLanes);
    rewriteAll(function, mapInstruction);
    const MathFunction *math =
        function.isDeclaration() ? findByLinkName(function.getName()) : nullptr;
    if (!math || math->type(module.getContext()) != function.getFunctionType())
      continue;
    function.replaceAllUsesWith(
        module.getOrInsertFunction((mathSeamPrefix + math->name).str(), function.getFunctionType())
            .getCallee());
    function.eraseFromParent();
  }
}

} // namespace xvcc

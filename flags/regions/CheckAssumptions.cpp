// -fsanitize=fp-assumptions. Each operation loses `no_nans` and `no_infs`, so that its result is
// the true one, and is followed by a test of what it would have assumed.
//
//   %q = fdiv float %a, %b, !xvcc.policy !{no_nans}
//
//   %q = fdiv float %a, %b
//   br i1 <%a, %b or %q is NaN>, label %report, label %next
// report:
//   call void @__xvcc_report_assumption(ptr @seen, ptr @"a.cu:3:9: ... division(%g, %g) = %g", ...)
#include "flags/passes/MathSeam.h"
#include "flags/passes/Operation.h"
#include "flags/passes/WrittenPolicy.h"
#include "flags/regions/Regions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace xvcc {
namespace {

/// Defined by <xvcc/cuda/fp_sanitizer.h>, whose buffer holds a path of this length.
constexpr StringLiteral reportFunction = "__xvcc_report_assumption";
constexpr size_t longestPath = 200;
constexpr unsigned globalAddressSpace = 1;

bool isFloatOrDouble(const Value *value) {
  return value->getType()->isFloatTy() || value->getType()->isDoubleTy();
}

/// These only copy bits, and a copy assumes nothing.
bool isReinterpretation(StringRef function) {
  return function.contains("_as_") || function.contains("hiint") || function.contains("loint");
}

/// The name to report `instruction` by, or nothing if it makes no assumption.
StringRef nameOf(Instruction &instruction) {
  if (std::optional<Operation> operation = matchOperation(&instruction))
    return describe(operation->opcode);
  if (instruction.getOpcode() == Instruction::FNeg)
    return "negation";
  auto *call = dyn_cast<CallInst>(&instruction);
  if (!call || !call->getCalledFunction())
    return {};
  if (call->getIntrinsicID() == Intrinsic::is_fpclass)
    return "classification";
  std::optional<MathSeam> seam = matchMathSeam(*call->getCalledFunction());
  return seam && !isReinterpretation(seam->name) ? seam->name : "";
}

/// An operation's values, as a report shows them.
struct Site {
  SmallVector<Value *, 4> operands;
  SmallVector<Value *, 2> results;

  Site(Instruction &instruction, StringRef name, IRBuilderBase &after) {
    auto *call = dyn_cast<CallInst>(&instruction);
    for (Value *operand : call ? call->args() : instruction.operands()) {
      if (isFloatOrDouble(operand) ||
          (operand->getType()->isIntegerTy() && !isa<IntrinsicInst>(instruction)))
        operands.push_back(operand);
      else if (name.contains("sincos"))
        results.push_back(after.CreateLoad(operands.front()->getType(), operand));
    }
    if (isFloatOrDouble(&instruction))
      results.push_back(&instruction);
  }

  SmallVector<Value *> values() const {
    return to_vector_of<Value *>(concat<Value *const>(operands, results));
  }
};

std::string conversions(ArrayRef<Value *> values) {
  return join(map_range(values,
                        [](Value *value) -> StringRef {
                          return value->getType()->isFloatTy() ? "%.9g" : "%.17g";
                        }),
              ", ");
}

std::string placeAsFormat(const Instruction &instruction) {
  const DILocation *location = instruction.getDebugLoc();
  StringRef path =
      location ? location->getFilename() : instruction.getModule()->getSourceFileName();
  std::string format = path.size() > longestPath ? "..." : "";
  for (char letter : path.take_back(longestPath))
    format.append(letter == '%' ? 2 : 1, letter);
  if (location)
    format += ":" + utostr(location->getLine()) + ":" + utostr(location->getColumn());
  return format;
}

class Checker {
public:
  explicit Checker(Function &report) : report(report) {}

  void check(Instruction &instruction, StringRef name, Policy policy) {
    IRBuilder<> builder(instruction.getNextNode());
    builder.SetCurrentDebugLocation(instruction.getDebugLoc());
    Site site(instruction, name, builder);
    Value *hasNan = builder.getFalse();
    Value *hasInfinity = builder.getFalse();
    for (Value *value : site.values()) {
      if (!isFloatOrDouble(value))
        continue;
      if (policy.has(Setting::NoNans))
        hasNan = builder.CreateOr(compareWithInfinity(builder, CmpInst::ICMP_UGT, value), hasNan);
      if (policy.has(Setting::NoInfs))
        hasInfinity =
            builder.CreateOr(compareWithInfinity(builder, CmpInst::ICMP_EQ, value), hasInfinity);
    }
    Value *isBroken = builder.CreateOr(hasNan, hasInfinity);
    if (isBroken == builder.getFalse())
      return;

    builder.SetInsertPoint(
        SplitBlockAndInsertIfThen(isBroken, builder.GetInsertPoint(), false,
                                  MDBuilder(builder.getContext()).createUnlikelyBranchWeights()));
    builder.SetCurrentDebugLocation(instruction.getDebugLoc());
    std::string place = placeAsFormat(instruction) + ": runtime error: ";
    std::string operation = name.str() + "(" + conversions(site.operands) + ")" +
                            (site.results.empty() ? "" : " = ") + conversions(site.results) + "\n";
    SmallVector<Value *> arguments{
        seenFlag(place + name.str()),
        builder.CreateSelect(hasNan, text(place + "a NaN broke no_nans: " + operation),
                             text(place + "an infinity broke no_infs: " + operation))};
    for (Value *value : site.values())
      arguments.push_back(toDouble(builder, value));
    arguments.resize(report.arg_size(), ConstantFP::getZero(builder.getDoubleTy()));
    builder.CreateCall(&report, arguments);
  }

private:
  /// On the bits, which no policy reaches.
  static Value *compareWithInfinity(IRBuilderBase &builder, CmpInst::Predicate predicate,
                                    Value *value) {
    APInt infinity = APFloat::getInf(value->getType()->getFltSemantics()).bitcastToAPInt();
    Value *bits = builder.CreateBitCast(value, builder.getIntNTy(infinity.getBitWidth()));
    Value *size = builder.CreateAnd(bits, APInt::getSignedMaxValue(infinity.getBitWidth()));
    return builder.CreateICmp(predicate, size, builder.getInt(infinity));
  }

  static Value *toDouble(IRBuilderBase &builder, Value *value) {
    Value *wide = isFloatOrDouble(value) ? builder.CreateFPExt(value, builder.getDoubleTy())
                                         : builder.CreateSIToFP(value, builder.getDoubleTy());
    if (auto *conversion = dyn_cast<Instruction>(wide); conversion && wide != value)
      setWrittenPolicy(*conversion, Policy());
    return wide;
  }

  Constant *variable(StringRef key, bool isConstant, Constant *initializer) {
    Constant *&address = variables[key];
    if (!address)
      address = ConstantExpr::getAddrSpaceCast(
          new GlobalVariable(*report.getParent(), initializer->getType(), isConstant,
                             GlobalValue::PrivateLinkage, initializer, "__xvcc_assumption", nullptr,
                             GlobalValue::NotThreadLocal, globalAddressSpace),
          PointerType::getUnqual(report.getContext()));
    return address;
  }

  /// The instantiations of a template share one.
  Constant *seenFlag(StringRef place) {
    return variable(place, false, ConstantInt::get(Type::getInt32Ty(report.getContext()), 0));
  }

  Constant *text(StringRef format) {
    return variable(format, true, ConstantDataArray::getString(report.getContext(), format));
  }

  Function &report;
  StringMap<Constant *> variables;
};

} // namespace

void checkAssumptions(Module &module, Policy filePolicy) {
  Function *report = module.getFunction(reportFunction);
  if (!report)
    return;
  SmallVector<Instruction *> all;
  for (Function &function : module)
    append_range(all, make_pointer_range(instructions(function)));

  Checker checker(*report);
  // Splitting moves the rest of the block, which is least work from the end.
  for (Instruction *instruction : reverse(all)) {
    Policy policy = writtenPolicy(*instruction, filePolicy).effective();
    Policy unassuming = policy.with(Setting::NoNans, false).with(Setting::NoInfs, false);
    StringRef name = policy == unassuming ? "" : nameOf(*instruction);
    if (name.empty())
      continue;
    setWrittenPolicy(*instruction, unassuming);
    checker.check(*instruction, name, policy);
  }
}

} // namespace xvcc

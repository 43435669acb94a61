// One pass in execution order. A value that comes round a loop is unknown, unless it is made of
// the loop's counter.
#include "flags/ranges/Ranges.h"

#include "flags/ranges/Intervals.h"
#include "flags/ranges/MathResults.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

// These keep the time linear.
constexpr int mostConditionDepth = 4;
constexpr size_t mostGuards = 8;

bool isReal(const Value *value) {
  return value->getType()->isFloatTy() || value->getType()->isDoubleTy();
}

ConstantFPRange anything(const Value *value) {
  return ConstantFPRange::getFull(value->getType()->getFltSemantics());
}

/// The float or double of which `word` is the top 32 bits.
Value *matchTopWord(Value *word) {
  Value *number = nullptr;
  if (word->getType()->getPrimitiveSizeInBits() != 32)
    return nullptr;
  if (match(word, m_BitCast(m_Value(number))))
    return number->getType()->isFloatTy() ? number : matchTopWord(number);
  auto bits = m_BitCast(m_Value(number));
  bool isSecondHalf = match(word, m_ExtractElt(bits, m_One())) ||
                      match(word, m_Trunc(m_LShr(bits, m_SpecificInt(32))));
  return isSecondHalf && number->getType()->isDoubleTy() ? number : nullptr;
}

APInt topWordOf(const APFloat &number) {
  APInt bits = number.bitcastToAPInt();
  return bits.extractBits(32, bits.getBitWidth() - 32);
}

/// Read as floats, top words are in the order of their doubles until they become NaNs.
ConstantFPRange topWordsAsFloats(const ConstantFPRange &doubles) {
  APFloat lower(APFloat::IEEEsingle(), topWordOf(doubles.getLower()));
  APFloat upper(APFloat::IEEEsingle(), topWordOf(doubles.getUpper()));
  if (doubles.containsNaN() || lower.isNaN() || upper.isNaN())
    return ConstantFPRange::getFull(APFloat::IEEEsingle());
  return ConstantFPRange::getNonNaN(lower, upper);
}

} // namespace

Ranges::Ranges(Function &function, FunctionAnalysisManager &analyses)
    : function(function), analyses(analyses),
      dominators(analyses.getResult<DominatorTreeAnalysis>(function)) {
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
    for (Instruction &instruction : *block)
      if (isReal(&instruction))
        if (ConstantFPRange range = compute(instruction); !range.isFullSet())
          known.try_emplace(&instruction, range);
    learnFromBranch(*block);
  }
}

ConstantFPRange Ranges::of(Value *value, const Instruction &user) const {
  if (auto *constant = dyn_cast<ConstantFP>(value))
    return ConstantFPRange(constant->getValue());
  ConstantFPRange range = known.lookup_or(value, anything(value));
  if (auto found = guards.find(value); found != guards.end())
    for (const Guard &guard : found->second)
      if (dominators.dominates(guard.edge, user.getParent()))
        range = range.intersectWith(guard.range);
  return range;
}

std::optional<bool> Ranges::decide(Value *value) const {
  if (auto *test = dyn_cast<ICmpInst>(value)) {
    auto *limit = dyn_cast<ConstantInt>(test->getOperand(1));
    if (!limit || !limit->getType()->isIntegerTy(32))
      return std::nullopt;
    ConstantRange word = ofWord(test->getOperand(0), *test);
    for (bool result : {true, false})
      if (word.icmp(result ? test->getPredicate() : test->getInversePredicate(), limit->getValue()))
        return result;
  }
  std::optional<Operation> comparison = matchOperation(value);
  if (!comparison || comparison->opcode != Opcode::Compare)
    return std::nullopt;
  return decideComparison(*comparison, of(comparison->operands[0], *comparison->instruction),
                          of(comparison->operands[1], *comparison->instruction));
}

ConstantFPRange Ranges::compute(Instruction &instruction) const {
  auto rangeOf = [&](Value *value) { return of(value, instruction); };
  if (std::optional<Operation> operation = matchOperation(&instruction))
    return rangeOfResult(*operation, rangeOf);
  if (std::optional<ConstantFPRange> range = rangeOfMathResult(instruction, rangeOf))
    return *range;
  if (auto *choice = dyn_cast<SelectInst>(&instruction))
    return ofChoice(*choice);
  if (isa<SIToFPInst, UIToFPInst>(instruction))
    return ofConversion(cast<CastInst>(instruction));
  if (isa<UnaryOperator>(instruction))
    return rangeOf(instruction.getOperand(0)).negate();
  if (match(&instruction, m_FAbs(m_Value())))
    return rangeOf(instruction.getOperand(0)).abs();
  if (Value *number = matchTopWord(&instruction); number && number->getType()->isDoubleTy())
    return topWordsAsFloats(rangeOf(number));
  auto *phi = dyn_cast<PHINode>(&instruction);
  if (!phi)
    return anything(&instruction);
  auto range = ConstantFPRange::getEmpty(phi->getType()->getFltSemantics());
  for (auto [value, block] : zip(phi->incoming_values(), phi->blocks()))
    range = range.unionWith(of(value, *block->getTerminator()));
  return range;
}

ConstantFPRange Ranges::ofChoice(SelectInst &choice) const {
  auto ofArm = [&](bool holds) {
    Value *arm = holds ? choice.getTrueValue() : choice.getFalseValue();
    ConstantFPRange range = of(arm, choice);
    implications(choice.getCondition(), holds, [&](Value *value, const ConstantFPRange &implied) {
      if (value == arm)
        range = range.intersectWith(implied);
    });
    return range;
  };
  std::optional<bool> decided = decide(choice.getCondition());
  return decided ? ofArm(*decided) : ofArm(true).unionWith(ofArm(false));
}

ConstantFPRange Ranges::ofConversion(CastInst &conversion) const {
  ScalarEvolution &evolution = analyses.getResult<ScalarEvolutionAnalysis>(function);
  const SCEV *integer = evolution.getSCEV(conversion.getOperand(0));
  bool isSigned = isa<SIToFPInst>(conversion);
  auto convert = [&](const APInt &limit) {
    APFloat number(conversion.getType()->getFltSemantics());
    number.convertFromAPInt(limit, isSigned, APFloat::rmNearestTiesToEven);
    return number;
  };
  return ConstantFPRange::getNonNaN(convert(isSigned ? evolution.getSignedRangeMin(integer)
                                                     : evolution.getUnsignedRangeMin(integer)),
                                    convert(isSigned ? evolution.getSignedRangeMax(integer)
                                                     : evolution.getUnsignedRangeMax(integer)));
}

ConstantRange Ranges::ofWord(Value *word, const Instruction &user) const {
  const APInt *offset = nullptr;
  Value *summand = nullptr;
  bool isSum = match(word, m_Add(m_Value(summand), m_APInt(offset)));
  Value *number = matchTopWord(isSum ? summand : word);
  if (!number)
    return ConstantRange::getFull(32);
  ConstantFPRange range = of(number, user);
  if (range.containsNaN() || range.isEmptySet() || range.getLower().isNegative())
    return ConstantRange::getFull(32);
  ConstantRange words(topWordOf(range.getLower()), topWordOf(range.getUpper()) + 1);
  return isSum ? words.add(*offset) : words;
}

void Ranges::implications(Value *condition, bool holds, Learner learn, int depth) const {
  Value *left = nullptr;
  Value *right = nullptr;
  if (holds ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
            : match(condition, m_LogicalOr(m_Value(left), m_Value(right)))) {
    if (depth < mostConditionDepth)
      for (Value *part : {left, right})
        implications(part, holds, learn, depth + 1);
    return;
  }
  std::optional<Operation> comparison = matchOperation(condition);
  if (!comparison || comparison->opcode != Opcode::Compare)
    return;
  if (!holds)
    comparison->predicate = CmpInst::getInversePredicate(comparison->predicate);
  for (unsigned side : {0, 1}) {
    Value *value = comparison->operands[side];
    if (!isa<Constant>(value)) {
      ConstantFPRange range = rangeThatSatisfies(
          *comparison, of(comparison->operands[1 - side], *comparison->instruction));
      learn(value, range);
      if (Value *signedValue = nullptr; match(value, m_FAbs(m_Value(signedValue))))
        learn(signedValue, withEitherSign(range));
    }
    comparison->predicate = CmpInst::getSwappedPredicate(comparison->predicate);
  }
}

void Ranges::learnFromBranch(BasicBlock &block) {
  auto *branch = dyn_cast<BranchInst>(block.getTerminator());
  if (!branch || !branch->isConditional() || branch->getSuccessor(0) == branch->getSuccessor(1))
    return;
  for (bool holds : {true, false}) {
    BasicBlockEdge edge(&block, branch->getSuccessor(holds ? 0 : 1));
    implications(branch->getCondition(), holds, [&](Value *value, const ConstantFPRange &range) {
      if (auto &ofValue = guards[value]; ofValue.size() < mostGuards && !range.isFullSet())
        ofValue.push_back({edge, range});
    });
  }
}

} // namespace xvcc

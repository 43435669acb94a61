// Exact for every x and c, NaN and a negative c included:
//
//   -c <= x && x <= c        |x| <= c
//   x < -c || x > c          |x| > c
//
// A disjunction is read as the negation of a conjunction.
#include "flags/passes/Operation.h"
#include "flags/passes/Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

/// How many terms may stand between the two bounds.
constexpr size_t mostBetween = 3;

/// One of the conditions that must all hold.
struct Term {
  Use *use;
  bool negated;
};
using Terms = SmallVector<Term>;

bool isJunction(Value *value, bool negated) {
  return negated ? match(value, m_LogicalOr()) : match(value, m_LogicalAnd());
}

void addTerm(Use &use, bool negated, Terms &terms);

void addOperands(Instruction &junction, bool negated, Terms &terms) {
  addTerm(junction.getOperandUse(0), negated, terms);
  addTerm(junction.getOperandUse(negated && isa<SelectInst>(junction) ? 2 : 1), negated, terms);
}

void addTerm(Use &use, bool negated, Terms &terms) {
  if (use->hasOneUse() && isJunction(use, negated))
    addOperands(*cast<Instruction>(use), negated, terms);
  else
    terms.push_back({&use, negated});
}

/// The comparison that `term` demands, turned so that its smaller side comes first.
std::optional<Operation> matchLess(Term term) {
  std::optional<Operation> comparison = matchOperation(*term.use);
  if (!comparison || comparison->opcode != Opcode::Compare)
    return std::nullopt;
  if (term.negated)
    comparison->predicate = CmpInst::getInversePredicate(comparison->predicate);
  using enum CmpInst::Predicate;
  if (is_contained({FCMP_OGT, FCMP_OGE, FCMP_UGT, FCMP_UGE}, comparison->predicate)) {
    comparison->predicate = CmpInst::getSwappedPredicate(comparison->predicate);
    std::swap(comparison->operands[0], comparison->operands[1]);
  }
  if (!is_contained({FCMP_OLT, FCMP_OLE, FCMP_ULT, FCMP_ULE}, comparison->predicate))
    return std::nullopt;
  return comparison;
}

bool isNegationOf(Value *negated, Value *value) {
  auto *known = dyn_cast<ConstantFP>(value);
  if (known)
    return negated == ConstantFP::get(value->getType(), -known->getValue());
  auto *negation = dyn_cast<UnaryOperator>(negated);
  return negation && negation->getOperand(0) == value;
}

/// Whether `lower` is -c < x and `upper` is x < c.
bool areSymmetric(const Operation &lower, const Operation &upper) {
  return upper.predicate == lower.predicate && upper.flushes() == lower.flushes() &&
         upper.operands[0] == lower.operands[1] &&
         isNegationOf(lower.operands[0], upper.operands[1]);
}

/// The first term takes on both bounds, and the second becomes true.
void merge(Term first, Term second) {
  std::optional<Operation> earlier = matchLess(first);
  std::optional<Operation> later = earlier ? matchLess(second) : std::nullopt;
  if (!earlier || !later || !(areSymmetric(*earlier, *later) || areSymmetric(*later, *earlier)))
    return;
  IRBuilder<> builder(earlier->instruction);
  Operation both = areSymmetric(*earlier, *later) ? *later : *earlier;
  both.operands[0] = builder.CreateUnaryIntrinsic(Intrinsic::fabs, both.operands[0]);
  if (first.negated)
    both.predicate = CmpInst::getInversePredicate(both.predicate);
  first.use->set(both.create(builder));
  second.use->set(builder.getInt1(!second.negated));
}

BranchInst *conditionalBranchOf(BasicBlock *block) {
  auto *branch = block ? dyn_cast<BranchInst>(block->getTerminator()) : nullptr;
  return branch && branch->isConditional() ? branch : nullptr;
}

/// Two branches in a row that leave for the same place are a conjunction too.
void addBranches(BasicBlock &block, Terms &terms) {
  BranchInst *first = conditionalBranchOf(block.getSinglePredecessor());
  BranchInst *second = conditionalBranchOf(&block);
  if (!first || !second || first == second)
    return;
  BasicBlock *exit = first->getSuccessor(first->getSuccessor(0) == &block ? 1 : 0);
  auto getsOneValue = [&](PHINode &phi) {
    return phi.getIncomingValueForBlock(&block) == phi.getIncomingValueForBlock(first->getParent());
  };
  if (count(successors(&block), exit) != 1 || !all_of(exit->phis(), getsOneValue) ||
      any_of(block, [](Instruction &each) { return each.mayHaveSideEffects(); }))
    return;
  for (BranchInst *branch : {first, second})
    addTerm(branch->getOperandUse(0), branch->getSuccessor(0) == exit, terms);
}

Terms termsEndingAt(Instruction &instruction) {
  Terms terms;
  for (bool negated : {false, true})
    if (isJunction(&instruction, negated) &&
        !(instruction.hasOneUse() && isJunction(instruction.user_back(), negated)))
      addOperands(instruction, negated, terms);
  // float(first && second) has become first ? float(second) : 0.
  if (match(&instruction, m_Select(m_Value(), m_OneUse(m_UIToFP(m_Value())), m_PosZeroFP())))
    for (User *user : {cast<User>(&instruction), cast<User>(instruction.getOperand(1))})
      addTerm(user->getOperandUse(0), /*negated=*/false, terms);
  if (instruction.isTerminator())
    addBranches(*instruction.getParent(), terms);
  return terms;
}

} // namespace

void mergeSymmetricBounds(Function &function) {
  for (Instruction &instruction : instructions(function)) {
    Terms terms = termsEndingAt(instruction);
    for (auto [index, first] : enumerate(terms))
      for (Term second : ArrayRef(terms).drop_front(index + 1).take_front(mostBetween + 1))
        merge(first, second);
  }
}

} // namespace xvcc

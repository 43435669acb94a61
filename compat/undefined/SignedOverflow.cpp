// Random generators and hashes in real CUDA overflow an `int`, and work with nvcc. Indices and loop
// counters do not, and fast addressing and unrolling depend on that. So only they keep `nsw`.
//
// Before:  %state = mul nsw i32 %seed, 1103515245
//          %index = add nsw i32 %row, %column        ; reaches a getelementptr
// After:   %state = mul i32 %seed, 1103515245
//          %index = add nsw i32 %row, %column
//
// This must precede every pass that reads `nsw`, so it precedes inlining, and follows calls itself.
#include "compat/undefined/Expressions.h"
#include "compat/undefined/Passes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc::undefined {
namespace {

bool isSum(const Value *value) {
  return match(value, m_CombineOr(m_Add(m_Value(), m_Value()), m_Sub(m_Value(), m_Value())));
}

/// Finds the sums and products that an index is made of. The search ends at a remainder, a mask or
/// a shift to the right, since those are what turns a hash into an index.
class Indices {
public:
  void add(Value *index) {
    SmallVector<Value *> pending = {index};
    while (!pending.empty())
      for (Argument *parameter : search({pending.pop_back_val()}, partsOfIndices))
        for (Use &use : parameter->getParent()->uses())
          if (auto *call = dyn_cast<CallBase>(use.getUser());
              call && call->isCallee(&use) && parameter->getArgNo() < call->arg_size())
            pending.push_back(call->getArgOperand(parameter->getArgNo()));
  }

  bool contains(const Value *value) const {
    return partsOfIndices.contains(value) || partsOfResults.contains(value);
  }

private:
  using Parameters = SmallVector<Argument *, 2>;
  using Values = DenseSet<const Value *>;

  /// Adds the parts of `pending` within one function, and returns the parameters among them.
  Parameters search(SmallVector<Value *> pending, Values &parts) {
    Parameters parameters;
    while (!pending.empty()) {
      Value *value = pending.pop_back_val();
      if (isa<Constant>(value) || !parts.insert(value).second)
        continue;
      if (auto *parameter = dyn_cast<Argument>(value)) {
        parameters.push_back(parameter);
      } else if (auto *call = dyn_cast<CallBase>(value)) {
        if (Function *callee = call->getCalledFunction())
          for (Argument *parameter : parametersInResult(*callee))
            pending.push_back(call->getArgOperand(parameter->getArgNo()));
      } else if (isSum(value) || isa<PHINode, SelectInst, SExtInst>(value) ||
                 match(value, m_Mul(m_Value(), m_Value()))) {
        append_range(pending, cast<Instruction>(value)->operands());
      } else if (Value *shifted = nullptr; match(value, m_Shl(m_Value(shifted), m_Value()))) {
        pending.push_back(shifted);
      }
    }
    return parameters;
  }

  /// One call of `min` that gives an index says nothing about the arguments of its other calls.
  Parameters parametersInResult(Function &function) {
    if (auto [known, isNew] = results.try_emplace(&function); !isNew)
      return known->second;
    SmallVector<Value *> returned;
    for (BasicBlock &block : function)
      if (auto *exit = dyn_cast<ReturnInst>(block.getTerminator()))
        returned.push_back(exit->getReturnValue());
    Parameters parameters = search(returned, partsOfResults);
    return results[&function] = parameters;
  }

  Values partsOfIndices, partsOfResults;
  DenseMap<Function *, Parameters> results;
};

/// The phi or the local that `value` reads, perhaps with an offset, as `i + 3` reads `i`.
Value *variableOf(Value *value) {
  while (isSum(value) || isa<SExtInst, ZExtInst>(value))
    value = cast<Instruction>(value)->getOperand(0);
  if (auto *load = dyn_cast<LoadInst>(value))
    return dyn_cast<AllocaInst>(load->getPointerOperand());
  return dyn_cast<PHINode>(value);
}

/// A counter stays in memory until inlining if a lambda or `std::min` takes it by reference.
SmallVector<Value *> valuesAssignedTo(Value *variable) {
  SmallVector<Value *> values;
  if (auto *phi = dyn_cast<PHINode>(variable))
    append_range(values, phi->incoming_values());
  for (User *user : variable->users())
    if (Value *stored = nullptr; match(user, m_Store(m_Value(stored), m_Specific(variable))))
      values.push_back(stored);
  return values;
}

bool countsDown(Value *step) {
  return match(step, m_CombineOr(m_Sub(m_Value(), m_Value()), m_Add(m_Value(), m_Negative())));
}

/// If `test` compares a variable that only ever steps in `loop`, that is a counter. Its start, its
/// step and its bound are then like indices.
void addCounter(ICmpInst &test, const Loop &loop, Indices &indices) {
  // Comparing a rising sum with zero is how programs look for overflow.
  bool testsSign = any_of(test.operands(), [](Value *side) { return match(side, m_Zero()); });
  for (Value *side : test.operands()) {
    Value *variable = variableOf(side);
    if (!variable)
      continue;
    SmallVector<Value *> values = valuesAssignedTo(variable);
    auto isInLoop = [&](Value *value) { return !loop.isLoopInvariant(value); };
    auto isStep = [&](Value *value) {
      return isSum(value) && variableOf(value) == variable && (!testsSign || countsDown(value));
    };
    if (none_of(values, isInLoop) || !all_of(make_filter_range(values, isInLoop), isStep))
      continue;
    append_range(values, test.operands());
    for (Value *value : values)
      indices.add(value);
  }
}

/// `++member`, as in an iterator, whose loop shows only after inlining.
bool stepsByOneInMemory(Instruction &instruction) {
  Value *address = nullptr;
  return match(&instruction, m_Add(m_Load(m_Value(address)), m_CombineOr(m_One(), m_AllOnes()))) &&
         !isa<AllocaInst>(address) && any_of(instruction.users(), [&](User *user) {
           return match(user, m_Store(m_Value(), m_Specific(address)));
         });
}

void findIndices(Function &function, const LoopInfo &loops, Indices &indices) {
  for (Instruction &instruction : instructions(function)) {
    if (auto *address = dyn_cast<GetElementPtrInst>(&instruction))
      for (Value *index : address->indices())
        indices.add(index);
    if (auto *test = dyn_cast<ICmpInst>(&instruction))
      if (const Loop *loop = loops.getLoopFor(test->getParent()))
        addCounter(*test, *loop, indices);
    if (stepsByOneInMemory(instruction))
      indices.add(&instruction);
  }
}

void wrapAllBut(Function &function, const Indices &indices) {
  // In `if (i + 1 < n) a[i + 1]`, the two sums merge, and would keep only the flags of both.
  Expressions expressions;
  DenseSet<unsigned> kept;
  SmallVector<Instruction *> others;
  for (Instruction &instruction : instructions(function)) {
    if (!isa<OverflowingBinaryOperator>(instruction) || !instruction.hasNoSignedWrap())
      continue;
    if (unsigned number = expressions.numberOf(&instruction); indices.contains(&instruction))
      kept.insert(number);
    else
      others.push_back(&instruction);
  }
  for (Instruction *instruction : others)
    instruction->setHasNoSignedWrap(kept.contains(expressions.numberOf(instruction)));
}

} // namespace

void letArithmeticWrap(Module &module, FunctionAnalysisManager &analyses) {
  Indices indices;
  for (Function &function : module)
    if (!function.isDeclaration())
      findIndices(function, analyses.getResult<LoopAnalysis>(function), indices);
  for (Function &function : module)
    wrapAllBut(function, indices);
}

} // namespace xvcc::undefined

#include "flags/passes/SumGraph.h"

#include "flags/passes/NvccView.h"
#include "flags/passes/Probes.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

/// How far into an expression nvcc looks for a sign.
constexpr unsigned deepestSign = 6;

class GraphBuilder {
public:
  GraphBuilder(SumGraph &graph, Function &function, const Quotients &quotients)
      : graph(graph), quotients(quotients), placement(placeAsNvcc(function, quotients)) {}

  void run() {
    for (Instruction *instruction : placement.order)
      if (!onlyObserves(*instruction))
        for (Value *operand : instruction->operands())
          if (auto *constant = dyn_cast<ConstantFP>(operand))
            ++constantUses[keyOf(*constant, *instruction)];
    for (Instruction *instruction : placement.order)
      if (std::optional<Operation> operation = matchOperation(instruction))
        if (operation->isSum() && fusesAsNvcc(*operation))
          addSum(*operation);
    for (Product &product : graph.products)
      product.isNeeded = countUses(*product.operation.instruction) != product.sums.size();
  }

private:
  std::pair<Constant *, unsigned> keyOf(ConstantFP &constant, Instruction &user) const {
    return {ConstantFP::get(constant.getType(), abs(constant.getValue())),
            placement.places.lookup(&user).nvccBlock};
  }

  /// The operand of a step that ptxas removes, or null.
  Value *operandOfIdentity(Value *value) const {
    Value *operand = nullptr;
    if (match(value, m_FAbs(m_Value(operand)))) {
      std::optional<Operation> square = matchOperation(operand);
      return square && square->opcode == Opcode::Multiply &&
                     square->operands[0] == square->operands[1]
                 ? operand
                 : nullptr;
    }
    std::optional<Operation> quotient =
        quotients.contains(value) ? matchOperation(value) : std::nullopt;
    return quotient && fusesAsNvcc(*quotient) && match(quotient->operands[1], m_FPOne())
               ? quotient->operands[0]
               : nullptr;
  }

  size_t countUses(Value &value) const {
    size_t count = 0;
    for (Use &use : realUses(value)) {
      User *user = use.getUser();
      count += isa<UnaryOperator>(user) || operandOfIdentity(user) ? countUses(*user) : 1;
    }
    return count;
  }

  Product *productAt(Value *value, const Operation &sum) {
    std::optional<Operation> operation = matchOperation(value);
    if (!operation || operation->opcode != Opcode::Multiply || !fusesAsNvcc(*operation) ||
        operation->flushes() != sum.flushes())
      return nullptr;
    Product *&product = productOf[value];
    if (!product) {
      bool isKernel = sum.instruction->getFunction()->getCallingConv() == CallingConv::PTX_Kernel;
      auto isFixed = [&](Value *factor) {
        if (isa<UnaryOperator>(factor))
          factor = cast<UnaryOperator>(factor)->getOperand(0);
        return isa<Constant>(factor) || (isKernel && isa<Argument>(factor));
      };
      product = &graph.products.emplace_back();
      product->operation = *operation;
      product->place = placement.places.lookup(value);
      product->isQuotient = quotients.contains(value);
      product->hasFixedFactor = any_of(operation->operands, isFixed);
      product->isOnlyCopied =
          hasOneRealUse(*value) && operandOfIdentity(realUses(*value).begin()->getUser());
    }
    return product;
  }

  Term termOf(const Operation &sum, unsigned position) {
    Term term{.position = position};
    Value *value = sum.operands[position];
    while (true) {
      if (auto *negation = dyn_cast<UnaryOperator>(value)) {
        term.isNegated = !term.isNegated;
        value = negation->getOperand(0);
      } else if (Value *operand = operandOfIdentity(value)) {
        term.isHiddenFromNvcc = true;
        value = operand;
      } else {
        term.product = productAt(value, sum);
        return term;
      }
    }
  }

  /// The operands of `value` that a negation of it could move to.
  SmallVector<Value *, 3> carriersOfSign(Value *value) const {
    using enum Opcode;
    std::optional<Operation> operation = matchOperation(value);
    if (!operation || quotients.contains(value) ||
        !is_contained({Multiply, Divide, Widen, Narrow}, operation->opcode) ||
        (operation->opcode == Multiply && !operation->policy.has(Setting::Fmad)))
      return {};
    return operation->operands;
  }

  /// nvcc moves the signs of a product's factors out to the sum.
  bool isNegative(Value *value, unsigned depth = 0) const {
    if (auto *negation = dyn_cast<UnaryOperator>(value))
      return !isNegative(negation->getOperand(0), depth);
    if (depth > deepestSign || (depth > 0 && !hasOneRealUse(*value)))
      return false;
    SmallVector<Value *, 3> carriers = carriersOfSign(value);
    // The sign of a shared product stays in its constant.
    if (any_of(carriers, IsaPred<ConstantFP>) && (depth > 0 || !hasOneRealUse(*value)))
      return false;
    return count_if(carriers,
                    [&](Value *carrier) {
                      auto *constant = dyn_cast<ConstantFP>(carrier);
                      return constant ? constant->isNegative() : isNegative(carrier, depth + 1);
                    }) %
               2 ==
           1;
  }

  /// nvcc makes x + y·-3 of x - y·3, if nothing else in the block uses that 3.
  bool absorbsSign(Value *value, unsigned block, unsigned depth = 0) const {
    if (auto *negation = dyn_cast<UnaryOperator>(value))
      return hasOneRealUse(*value) && absorbsSign(negation->getOperand(0), block, depth);
    if (depth > deepestSign || !isa<Instruction>(value) || !hasOneRealUse(*value) ||
        placement.places.lookup(value).nvccBlock != block)
      return false;
    return any_of(carriersOfSign(value), [&](Value *carrier) {
      auto *constant = dyn_cast<ConstantFP>(carrier);
      if (!constant)
        return absorbsSign(carrier, block, depth + 1);
      return !doubles(*matchOperation(value)) &&
             constantUses.lookup(keyOf(*constant, *cast<Instruction>(value))) == 1;
    });
  }

  void addSum(const Operation &operation) {
    std::array terms{termOf(operation, 0), termOf(operation, 1)};
    if (!terms[0].product && !terms[1].product)
      return;
    Place place = placement.places.lookup(operation.instruction);
    bool isFirstNegative = isNegative(operation.operands[0]);
    bool isSecondNegative =
        isNegative(operation.operands[1]) != (operation.opcode == Opcode::Subtract);
    if (isFirstNegative && !isSecondNegative) {
      std::swap(terms[0], terms[1]);
      std::swap(isFirstNegative, isSecondNegative);
    }
    Sum::Form form = Sum::Addition;
    if (isSecondNegative && !absorbsSign(operation.operands[terms[1].position], place.nvccBlock))
      form = isFirstNegative ? Sum::NegatedDifference : Sum::Difference;
    else if (isFirstNegative &&
             !absorbsSign(operation.operands[terms[0].position], place.nvccBlock)) {
      // -x + y·-3
      std::swap(terms[0], terms[1]);
      form = Sum::Difference;
    }
    // Such a step is an addition of -0, whose negation ptxas can't fuse.
    if (form != Sum::Addition && terms[1].isHiddenFromNvcc)
      terms[1].product = nullptr;
    Sum &sum = graph.sums.emplace_back(Sum{operation.instruction, place, form, terms});
    for (const Term &term : terms)
      if (term.product)
        term.product->sums.push_back(&sum);
  }

  SumGraph &graph;
  const Quotients &quotients;
  Placement placement;
  DenseMap<const Value *, Product *> productOf;
  /// For each size of a constant and each of nvcc's blocks.
  DenseMap<std::pair<Constant *, unsigned>, unsigned> constantUses;
};

} // namespace

bool doubles(const Operation &product) {
  auto *factor = dyn_cast<ConstantFP>(product.operands.back());
  return product.opcode == Opcode::Multiply && factor && abs(factor->getValue()).isExactlyValue(2);
}

SumGraph::SumGraph(Function &function, const Quotients &quotients) {
  GraphBuilder(*this, function, quotients).run();
}

} // namespace xvcc

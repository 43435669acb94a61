//   written                          regrouped, with the root's probe
//   %s = a + 4096                    %s' = a + 4096           ; only observed
//   %t = %s - 4096                   probe(result %a, operands %s', 4096)
#include "flags/trace/WrittenTrees.h"

#include "flags/passes/Probes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace xvcc {
namespace {

/// Of one tree that is computed again.
constexpr int mostNodes = 1000;

bool isRegroupable(const std::optional<Operation> &operation) {
  return operation && operation->policy.has(Setting::Reassociate) &&
         (operation->isSum() || operation->opcode == Opcode::Multiply);
}

/// Its only user, past any negations.
User *onlyUser(Value *value) {
  if (!isa<Instruction>(value) || !value->hasOneUse())
    return nullptr;
  User *user = value->user_back();
  return isa<UnaryOperator>(user) ? onlyUser(user) : user;
}

/// Whether it is a step of a longer sum or product. LLVM reuses those for other steps.
bool isStep(Value *value) {
  User *user = onlyUser(value);
  std::optional<Operation> own = matchOperation(value);
  std::optional<Operation> next = user ? matchOperation(user) : std::nullopt;
  auto isProduct = [](const Operation &each) { return each.opcode == Opcode::Multiply; };
  return own && next && ((own->isSum() && next->isSum()) || (isProduct(*own) && isProduct(*next)));
}

/// Whether `value` is computed from `phi` by regroupable operations.
bool accumulates(Value *value, const PHINode *phi) {
  std::optional<Operation> operation = matchOperation(value);
  return isRegroupable(operation) && any_of(operation->operands, [&](Value *operand) {
           return operand == phi || (onlyUser(operand) && accumulates(operand, phi));
         });
}

} // namespace

void Formula::addLeaf(Value *leaf) {
  text += utostr(leaves.size()) + " ";
  leaves.push_back(leaf);
}

void Formula::addOperator(Opcode opcode) {
  text += opcode == Opcode::Add        ? "+"
          : opcode == Opcode::Subtract ? "-"
          : opcode == Opcode::Multiply ? "*"
          : opcode == Opcode::Divide   ? "/"
                                       : describe(opcode);
  text += " ";
}

Formula Formula::of(const Operation &operation) {
  Formula formula;
  for (Value *operand : operation.operands)
    formula.addLeaf(operand);
  formula.addOperator(operation.opcode);
  return formula;
}

Value *createObserver(IRBuilderBase &builder, Operation operation) {
  operation.policy = operation.policy.only({Setting::Ftz}).with(Setting::Fmad, false);
  Value *result = operation.createTagged(builder);
  markAsObserver(*cast<Instruction>(result));
  return result;
}

std::string placeOf(const Instruction &instruction) {
  const DILocation *location = instruction.getDebugLoc();
  if (!location || location->getLine() == 0) {
    const MDNode *note = instruction.getMetadata(LLVMContext::MD_annotation);
    return note ? cast<MDString>(note->getOperand(0))->getString().str() : "";
  }
  std::string place;
  for (; location; location = location->getInlinedAt()) {
    SmallString<128> path(location->getFilename());
    sys::path::make_absolute(location->getDirectory(), path);
    place +=
        (path + ":" + Twine(location->getLine()) + ":" + Twine(location->getColumn()) + "\n").str();
  }
  return json::fixUTF8(place);
}

WrittenTrees::WrittenTrees(Function &function) : function(function) {
  // In this order an operation's operands are noted before it.
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
    for (Instruction &instruction : *block)
      if (matchOperation(&instruction))
        note(&instruction);
}

WrittenTrees::Node *WrittenTrees::note(Value *value) {
  if (Node *known = noted.lookup(value))
    return known;
  Node &node = nodes.emplace_back();
  noted[value] = &node;
  node.value = value;
  if (auto *negation = dyn_cast<UnaryOperator>(value)) {
    node.operands = {note(negation->getOperand(0))};
    node.isLost = true;
    return &node;
  }
  std::optional<Operation> operation = matchOperation(value);
  if (!operation || operation->opcode == Opcode::Flush ||
      operation->policy == operation->policy.withoutRelaxations())
    return &node;
  node.operation = operation;
  node.place = placeOf(*operation->instruction);
  for (Value *operand : operation->operands)
    node.operands.push_back(note(operand));
  User *user = onlyUser(value);
  node.isLost = isRegroupable(operation) && user && isRegroupable(matchOperation(user));
  node.isRunning = any_of(value->users(), [&](User *each) {
    return isa<PHINode>(each) && accumulates(value, cast<PHINode>(each));
  });
  return &node;
}

/// Adds the values from which `node` can be had. False if one is gone.
bool WrittenTrees::gather(const Node &node, SmallVectorImpl<Value *> &needed, int &budget) {
  if (!node.isLost) {
    needed.push_back(node.value);
    return true;
  }
  --budget;
  return budget > 0 && !node.operands.empty() && all_of(node.operands, [&](const Node *operand) {
           return gather(*operand, needed, budget);
         });
}

/// A lost value is computed as if nothing were relaxed.
Value *WrittenTrees::createValue(IRBuilderBase &builder, const Node &node) {
  if (!node.isLost)
    return node.value;
  auto valueOf = [&](const Node *operand) { return createValue(builder, *operand); };
  if (!node.operation)
    return builder.CreateFNeg(valueOf(node.operands[0]));
  Operation shadow = *node.operation;
  const auto *product = find_if(node.operands, [](const Node *operand) {
    return operand->isLost && operand->operation && operand->operation->opcode == Opcode::Multiply;
  });
  if (shadow.isSum() && shadow.policy.has(Setting::Fmad) && product != node.operands.end()) {
    size_t side = product - node.operands.begin();
    Value *terms[2] = {valueOf((*product)->operands[0]), valueOf(node.operands[1 - side])};
    if (shadow.opcode == Opcode::Subtract)
      terms[1 - side] = builder.CreateFNeg(terms[1 - side]);
    shadow.opcode = Opcode::MultiplyAdd;
    shadow.operands = {terms[0], valueOf((*product)->operands[1]), terms[1]};
  } else {
    transform(node.operands, shadow.operands.begin(), valueOf);
  }
  return createObserver(builder, shadow);
}

/// False if the formula can't be shown.
bool WrittenTrees::expand(const Node &node, bool opens, Formula &formula) {
  if (!opens && !node.isLost) {
    formula.addLeaf(node.value);
    return formula.leaves.size() <= Formula::mostLeaves;
  }
  if (!node.operation ||
      !all_of(node.operands, [&](const Node *operand) { return expand(*operand, false, formula); }))
    return false;
  formula.addOperator(node.operation->opcode);
  return true;
}

/// The first instruction that all `values` dominate, or null.
Instruction *WrittenTrees::pointAfter(ArrayRef<Value *> values,
                                      const DominatorTree &dominators) const {
  Instruction *last = nullptr;
  for (Value *value : values) {
    auto *next = dyn_cast<Instruction>(value);
    if (!next || next == last)
      continue;
    bool isInBlock = last && last->getParent() == next->getParent();
    if (!last ||
        (isInBlock ? last->comesBefore(next) : dominators.dominates(last, next->getParent())))
      last = next;
    else if (!isInBlock && !dominators.dominates(next, last->getParent()))
      return nullptr;
  }
  return last ? &**last->getInsertionPointAfterDef()
              : &*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
}

void WrittenTrees::rebuild(SmallVectorImpl<Root> &roots, SmallVectorImpl<Unordered> &unordered) {
  for (Node &node : nodes)
    node.isLost = node.isLost || !node.value || isa<UndefValue>(node.value) ||
                  (isRegroupable(node.operation) && isStep(node.value));
  DominatorTree dominators(function);
  for (const Node &node : nodes) {
    if (!node.operation || (node.isLost && !node.isRunning))
      continue;
    SmallVector<Value *> needed;
    int budget = mostNodes;
    auto isAtHand = [&](const Node *each) { return gather(*each, needed, budget); };
    bool isWhole = !node.isLost && isAtHand(&node) && all_of(node.operands, isAtHand);
    Instruction *before = isWhole ? pointAfter(needed, dominators) : nullptr;
    if (!before || node.isRunning) {
      needed.truncate(node.isLost ? 0 : 1);
      unordered.push_back({pointAfter(needed, dominators), node.place, node.operation->policy,
                           isRegroupable(node.operation)});
    }
    if (!before)
      continue;
    IRBuilder<> builder(before);
    Root root{*node.operation, {}, node.value, before, node.place};
    root.operation.instruction = nullptr;
    for (auto [operand, written] : zip(root.operation.operands, node.operands))
      operand = createValue(builder, *written);
    if (!expand(node, true, root.formula))
      root.formula = Formula::of(root.operation);
    roots.push_back(std::move(root));
  }
}

} // namespace xvcc

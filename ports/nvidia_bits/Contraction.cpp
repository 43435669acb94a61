// ptxas fuses the sums and products that name no rounding mode: those of halves, and those of
// inline PTX. A product fuses if only such sums use it, and of two products the left one does.
//
//   %p = call i16 @__xvcc_half_mul(%a, %b)
//   %s = call i16 @__xvcc_half_add(%p, %c)        %s = call i16 @__xvcc_half_fma(%a, %b, %c)
#include "flags/passes/Operation.h"
#include "ports/nvidia_bits/Passes.h"

using namespace llvm;

namespace xvcc::nvidia {
namespace {

constexpr StringLiteral bfloat = "__xvcc_bfloat_";
constexpr StringLiteral formats[] = {"__xvcc_half_", bfloat, "__xvcc_float_",
                                     "__xvcc_flushed_float_", "__xvcc_double_"};
constexpr StringLiteral operations[] = {"add", "mul", "add_paired", "mul_paired", "neg"};

/// No library defines a function of this name, so its calls stay.
std::string deferred(StringRef format, StringRef operation) {
  return ("xvcc.deferred." + format + operation).str();
}

class Contractor {
public:
  Contractor(Module &module, StringRef format, const std::string &suffix)
      : module(module), format(format), add(module.getFunction(deferred(format, "add" + suffix))),
        multiply(module.getFunction(deferred(format, "mul" + suffix))),
        negate(module.getFunction(deferred(format, "neg"))) {}

  void run() {
    if (!add || !multiply)
      return;
    // All sums choose first, since a fusion changes the uses of the other term.
    SmallVector<Use *> terms;
    for (User *sum : add->users()) {
      auto arguments = cast<CallInst>(sum)->args();
      auto *term = find_if(arguments, [&](Value *each) { return isFusable(each); });
      if (term != arguments.end())
        terms.push_back(term);
    }
    for (Use *term : terms)
      fuse(*cast<CallInst>(term->getUser()), term->getOperandNo());
  }

private:
  static CallInst *callOf(Function *function, Value *value) {
    auto *call = dyn_cast<CallInst>(value);
    return call && call->getCalledOperand() == function ? call : nullptr;
  }

  bool feedsOnlySums(Value *value, const BasicBlock *block) const {
    return all_of(value->users(), [&](User *user) {
      if (callOf(negate, user))
        return feedsOnlySums(user, block);
      return callOf(add, user) && cast<CallInst>(user)->getParent() == block;
    });
  }

  bool isFusable(Value *term) const {
    while (CallInst *negation = callOf(negate, term))
      term = negation->getArgOperand(0);
    CallInst *product = callOf(multiply, term);
    return product && feedsOnlySums(product, product->getParent());
  }

  void fuse(CallInst &sum, unsigned position) {
    IRBuilder<> builder(&sum);
    Value *term = sum.getArgOperand(position);
    bool isNegated = false;
    for (; CallInst *negation = callOf(negate, term); isNegated = !isNegated)
      term = negation->getArgOperand(0);
    Value *left = cast<CallInst>(term)->getArgOperand(0);
    Type *type = sum.getType();
    Function *fma =
        declarePure(module, format + "fma", FunctionType::get(type, {type, type, type}, false));
    sum.replaceAllUsesWith(builder.CreateCall(
        fma, {isNegated ? builder.CreateCall(negate, left) : left,
              cast<CallInst>(term)->getArgOperand(1), sum.getArgOperand(1 - position)}));
    sum.eraseFromParent();
  }

  Module &module;
  StringRef format;
  Function *add;
  Function *multiply;
  Function *negate;
};

} // namespace

void deferContractible(Module &module, bool hasBfloatInstructions) {
  for (StringRef format : formats)
    for (StringRef operation : operations)
      if (Function *function = module.getFunction((format + operation).str());
          function && (format != bfloat || hasBfloatInstructions))
        function->replaceAllUsesWith(
            declarePure(module, deferred(format, operation), function->getFunctionType()));
}

void contract(Module &module) {
  for (StringRef format : formats) {
    // The halves of a pair fuse only with those of another.
    for (const char *suffix : {"", "_paired"})
      Contractor(module, format, suffix).run();
    for (StringRef operation : operations)
      if (Function *function = module.getFunction(deferred(format, operation)))
        function->replaceAllUsesWith(
            declarePure(module, format + operation, function->getFunctionType()));
  }
}

} // namespace xvcc::nvidia

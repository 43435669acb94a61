#include "flags/passes/MathSeam.h"

#include "flags/passes/Operation.h"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace xvcc {

std::optional<MathSeam> matchMathSeam(const Function &function) {
  StringRef symbol = function.getName();
  if (!function.isDeclaration() || !symbol.consume_front(mathSeamPrefix))
    return std::nullopt;
  auto [name, suffix] = symbol.split('.');
  uint32_t bits = 0;
  if (suffix.getAsInteger(10, bits))
    return MathSeam{name, std::nullopt};
  return MathSeam{name, Policy::fromBits(bits)};
}

Function *declareMathSeam(Module &module, StringRef name, Policy policy, FunctionType *type) {
  Function *seam = declarePure(module, mathSeamPrefix + name + "." + Twine(policy.bits()), type);
  // It is too costly to run where its result is not needed.
  seam->removeFnAttr(Attribute::Speculatable);
  if (any_of(type->params(), [](Type *parameter) { return parameter->isPointerTy(); }))
    seam->setMemoryEffects(MemoryEffects::argMemOnly());
  return seam;
}

Value *callMathSeam(IRBuilderBase &builder, StringRef name, Policy policy,
                    ArrayRef<Value *> arguments) {
  Type *type = arguments[0]->getType();
  SmallVector<Type *> parameters(arguments.size(), type);
  Function *seam = declareMathSeam(*builder.GetInsertBlock()->getModule(), name, policy,
                                   FunctionType::get(type, parameters, false));
  return builder.CreateCall(seam, arguments);
}

} // namespace xvcc

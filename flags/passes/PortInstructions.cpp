#include "flags/passes/PortInstructions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace xvcc {
namespace {

/// Its value says whether the instruction flushes.
constexpr StringLiteral heldAttribute = "xvcc-held";

/// The name within xvcc::primitives, or nothing.
StringRef primitiveName(const Function &function) {
  StringRef symbol = function.getName();
  unsigned length = 0;
  if (!symbol.consume_front("_ZN4xvcc10primitives") || symbol.consumeInteger(10, length))
    return "";
  return symbol.take_front(length);
}

} // namespace

void holdIfPortInstruction(Function &copy, Policy policy) {
  ArrayRef<Type *> types = copy.getFunctionType()->subtypes();
  bool isOnReals =
      any_of(types, [](Type *type) { return type->isFloatTy() || type->isDoubleTy(); }) &&
      none_of(types, IsaPred<PointerType>);
  // `reassociate` may merge the scaling of an argument with the caller's.
  if (primitiveName(copy).empty() || !isOnReals || policy.has(Setting::Reassociate) ||
      !copy.hasFnAttribute(Attribute::AlwaysInline))
    return;
  copy.removeFnAttr(Attribute::AlwaysInline);
  copy.addFnAttr(Attribute::NoInline);
  copy.addFnAttr(heldAttribute, toStringRef(policy.has(Setting::Ftz)));
}

void releasePortInstructions(Module &module) {
  for (Function &function : module) {
    if (!function.hasFnAttribute(heldAttribute))
      continue;
    function.removeFnAttr(heldAttribute);
    function.removeFnAttr(Attribute::NoInline);
    function.addFnAttr(Attribute::AlwaysInline);
  }
}

std::optional<PortInstruction> matchPortInstruction(const Value &value) {
  const auto *call = dyn_cast<CallInst>(&value);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!callee || !callee->hasFnAttribute(heldAttribute))
    return std::nullopt;
  return PortInstruction{primitiveName(*callee),
                         callee->getFnAttribute(heldAttribute).getValueAsBool()};
}

bool isOpaqueMarker(const Value &value) {
  const auto *call = dyn_cast<CallInst>(&value);
  return call && call->getCalledOperand()->getName() == opaqueName;
}

} // namespace xvcc

#include "ports/common/SlowPasses.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace xvcc {
namespace {

constexpr unsigned maxIndicesOfOneArray = 400;

/// These compare each address with every earlier one in its array.
constexpr std::array slowPasses = {"slsr", "nary-reassociate", "gvn"};

bool hasCrowdedArray(const Function &function) {
  DenseMap<const Value *, unsigned> indices;
  return any_of(instructions(function), [&](const Instruction &instruction) {
    const auto *address = dyn_cast<GetElementPtrInst>(&instruction);
    return address && !address->hasAllConstantIndices() &&
           ++indices[address->getPointerOperand()] > maxIndicesOfOneArray;
  });
}

} // namespace

SlowPassGate::SlowPassGate(Module &module)
    : context(module.getContext()), earlier(context.getOptPassGate()) {
  for (const Function &function : module)
    if (hasCrowdedArray(function))
      crowded.insert(("function (" + function.getName() + ")").str());
  context.setOptPassGate(*this);
}

bool SlowPassGate::shouldRunPass(StringRef pass, StringRef unit) const {
  if (crowded.contains(unit) && is_contained(slowPasses, pass))
    return false;
  return !earlier.isEnabled() || earlier.shouldRunPass(pass, unit);
}

} // namespace xvcc

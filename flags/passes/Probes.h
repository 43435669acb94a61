// Instructions that only watch values, for xvcc-diff. They don't count as uses when fusing.
#pragma once

#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

namespace xvcc {

inline constexpr llvm::StringLiteral probeName = "xvcc.probe";

inline llvm::Function *declareProbe(llvm::Module &module) {
  auto *type = llvm::FunctionType::get(llvm::Type::getVoidTy(module.getContext()), true);
  auto *probe = llvm::cast<llvm::Function>(module.getOrInsertFunction(probeName, type).getCallee());
  probe->setOnlyAccessesInaccessibleMemory();
  probe->setDoesNotThrow();
  probe->setWillReturn();
  return probe;
}

/// For a value that is computed only for a probe.
inline void markAsObserver(llvm::Instruction &instruction) {
  instruction.setMetadata(probeName, llvm::MDNode::get(instruction.getContext(), {}));
}

inline bool onlyObserves(const llvm::User &user) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(&user);
  return call && (call->getCalledOperand()->getName() == probeName || call->hasMetadata(probeName));
}

inline auto realUses(llvm::Value &value) {
  return llvm::make_filter_range(value.uses(),
                                 [](llvm::Use &use) { return !onlyObserves(*use.getUser()); });
}

inline bool hasOneRealUse(llvm::Value &value) { return llvm::hasSingleElement(realUses(value)); }

} // namespace xvcc

// A bitcode library whose functions are copied into a module once for each policy.
#pragma once

#include "flags/Policy.h"

#include <llvm/IR/InstrTypes.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

namespace xvcc {

llvm::Expected<std::unique_ptr<llvm::Module>> openLibrary(llvm::StringRef path,
                                                          llvm::LLVMContext &context);

/// Copies functions from `library` to `destination`. No optimisation may run while it is in use.
class LibraryCopier : private llvm::ValueMaterializer {
public:
  /// The value of `call` under a policy, if it is one of the library's queries.
  using Answerer = std::function<llvm::Value *(llvm::CallBase &call, Policy)>;

  LibraryCopier(llvm::Module &library, llvm::Module &destination, Answerer answer)
      : library(library), destination(destination), answer(std::move(answer)) {}
  virtual ~LibraryCopier() = default;

  /// The library's definition of `symbol`, or null.
  llvm::Function *find(llvm::StringRef symbol) const;

  /// Copies `function` and all that it needs under `policy`, as internal functions.
  llvm::Function *copy(llvm::Function &function, Policy policy);

  /// Every function copied so far, with its policy.
  llvm::ArrayRef<std::pair<llvm::Function *, Policy>> copies() const { return finished; }

private:
  llvm::Value *materialize(llvm::Value *value) override;
  llvm::Function *declareCopy(llvm::Function &original);
  llvm::GlobalVariable *declareCopy(llvm::GlobalVariable &original);
  void defineCopy(llvm::Function &original, llvm::Function &copy);

  llvm::Module &library;
  llvm::Module &destination;
  Answerer answer;
  Policy currentPolicy;
  llvm::DenseMap<std::pair<llvm::GlobalObject *, uint32_t>, llvm::GlobalObject *> declared;
  llvm::SmallVector<std::pair<llvm::GlobalObject *, llvm::GlobalObject *>> pending;
  llvm::SmallVector<std::pair<llvm::Function *, Policy>> finished;
};

/// Answers the queries of mathlib/support/Policy.h.
llvm::Value *answerPolicyQuery(llvm::CallBase &call, Policy policy);

} // namespace xvcc

#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IRBuilder.h>

#include <vector>

namespace xvcc::ptx {

/// The PTX registers of one function, as integer variables. A scope may span several asm
/// statements.
class Registers {
public:
  explicit Registers(llvm::Function &function) : function(function) {}

  void openScope() { scopes.emplace_back(); }
  /// False if none is open.
  bool closeScope() {
    if (scopes.size() == 1)
      return false;
    scopes.pop_back();
    return true;
  }

  llvm::AllocaInst *createUnnamed(llvm::Type *type) {
    return new llvm::AllocaInst(type, 0, "", function.front().begin());
  }

  void declare(llvm::StringRef name, unsigned width) {
    scopes.back()[name] = createUnnamed(llvm::Type::getIntNTy(function.getContext(), width));
  }

  llvm::AllocaInst *find(llvm::StringRef name) const {
    for (const llvm::StringMap<llvm::AllocaInst *> &scope : llvm::reverse(scopes))
      if (llvm::AllocaInst *variable = scope.lookup(name))
        return variable;
    return nullptr;
  }

private:
  llvm::Function &function;
  std::vector<llvm::StringMap<llvm::AllocaInst *>> scopes{1};
};

} // namespace xvcc::ptx

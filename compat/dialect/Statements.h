#pragma once

#include <clang/AST/DeclCXX.h>

namespace xvcc::dialect {

/// Visits the code of a function, or of a class's methods, unless it is a template's. `visit` may
/// change the children of the statement that it is given.
inline void forEachStatement(clang::Decl &declaration,
                             llvm::function_ref<void(clang::Stmt &)> visit) {
  using namespace clang;
  if (declaration.isTemplated() || declaration.isInvalidDecl())
    return;
  if (auto *record = dyn_cast<CXXRecordDecl>(&declaration))
    for (Decl *member : record->decls())
      forEachStatement(*member, visit);
  auto *function = dyn_cast<FunctionDecl>(&declaration);
  if (!function || !function->doesThisDeclarationHaveABody())
    return;
  SmallVector<Stmt *> pending = {function->getBody()};
  while (!pending.empty())
    if (Stmt *statement = pending.pop_back_val()) {
      llvm::append_range(pending, statement->children());
      visit(*statement);
    }
}

} // namespace xvcc::dialect

#pragma once

#include <clang/AST/Stmt.h>

namespace xvcc::dialect {

/// Whether `root`, which may be null, or anything below it is wanted.
inline bool contains(const clang::Stmt *root,
                     llvm::function_ref<bool(const clang::Stmt &)> isWanted) {
  llvm::SmallVector<const clang::Stmt *> pending = {root};
  while (!pending.empty())
    if (const clang::Stmt *statement = pending.pop_back_val()) {
      if (isWanted(*statement))
        return true;
      llvm::append_range(pending, statement->children());
    }
  return false;
}

} // namespace xvcc::dialect

#pragma once

#include "flags/Policy.h"

#include <llvm/IR/Module.h>

#include <map>

namespace xvcc {

/// Puts its policy into the name of each definition that other files may have too. `sides` are one
/// file's device sides, and `flags` stands for the options that change their results. Returns the
/// new name of each kernel that has one.
std::map<std::string, std::string> nameCopies(llvm::ArrayRef<std::unique_ptr<llvm::Module>> sides,
                                              Policy filePolicy, llvm::StringRef flags);

} // namespace xvcc

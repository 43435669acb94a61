#pragma once

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace xvcc {

/// A file of the LLVM that xvcc runs, for a program that is in lib/xvcc.
inline std::string llvmFile(llvm::StringRef name) {
  std::string program = llvm::sys::fs::getMainExecutable("", nullptr);
  return (llvm::sys::path::parent_path(program) + "/llvm/" + name).str();
}

} // namespace xvcc

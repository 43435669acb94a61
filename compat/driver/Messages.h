// What the driver says to its user.
#pragma once

#include <llvm/Support/Error.h>
#include <llvm/Support/WithColor.h>

namespace xvcc::driver {

inline llvm::Error failure(const llvm::Twine &message) { return llvm::createStringError(message); }

inline void warn(const llvm::Twine &message) {
  llvm::WithColor::warning(llvm::errs(), "xvcc") << message << '\n';
}

inline void note(const llvm::Twine &message) {
  llvm::WithColor::note(llvm::errs(), "xvcc") << message << '\n';
}

} // namespace xvcc::driver

#pragma once

#include "compat/driver/Words.h"

#include <optional>

namespace xvcc::driver {

/// If `messages` end in clang's report of its own crash, returns them with that report replaced by
/// an error that names the place in the user's file, and the function.
std::optional<std::string> describeClangCrash(llvm::StringRef messages, const Words &command);

} // namespace xvcc::driver

// Starting other programs.
#pragma once

#include "compat/driver/Words.h"

#include <llvm/Support/Error.h>

#include <sys/types.h>

#include <optional>

namespace xvcc::driver {

/// Starts `command` with no signal blocked. Its standard error goes to `errorFile`, if one is
/// named.
llvm::Expected<pid_t> startProcess(const Words &command, const std::string &errorFile);

/// What a short command prints, or nothing if it fails. Its messages are dropped.
std::optional<std::string> outputOf(const Words &command);

/// Becomes `command`. Returns only if it can't.
llvm::Error replaceProcess(const Words &command);

} // namespace xvcc::driver

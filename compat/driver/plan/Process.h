// Starting other programs.
#pragma once

#include "compat/driver/Words.h"

#include <llvm/Support/Error.h>

#include <sys/types.h>

#include <optional>

namespace xvcc::driver {

/// Starts `command` with no signal blocked. Its standard error goes to `errorFile`.
llvm::Expected<pid_t> startProcess(const Words &command, const std::string &errorFile);

enum class Stream { Output = 1, Messages = 2 };

/// What a short command prints to one stream, or nothing if it fails. The other is dropped.
std::optional<std::string> outputOf(const Words &command, Stream stream = Stream::Output);

/// Becomes `command`. Returns only if it can't.
llvm::Error replaceProcess(const Words &command);

} // namespace xvcc::driver

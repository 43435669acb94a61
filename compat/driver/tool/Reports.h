// What build tools read from nvcc's output.
#pragma once

#include "compat/driver/steps/ToolChain.h"

namespace xvcc::driver {

/// Answers --help, --version and the lists of architectures. Returns false if none was asked for.
bool answerQuery(const CommandLine &line);

/// The "#$ NAME=value" lines that start nvcc's -v, from which CMake learns the toolkit.
void printEnvironment(const Targets &targets, const ToolChain &toolChain);

} // namespace xvcc::driver

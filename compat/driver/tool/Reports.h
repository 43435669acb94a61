// What build tools read from nvcc's output.
#pragma once

#include "compat/driver/steps/ToolChain.h"

namespace xvcc::driver {

/// Whether the line asks for --help, --version or a list of architectures.
bool isQuery(const CommandLine &line);
llvm::Expected<bool> answerQuery(const CommandLine &line);

/// The "#$ NAME=value" lines that start nvcc's -v, from which CMake learns the toolkit.
void printEnvironment(const Targets &targets, const ToolChain &toolChain);

} // namespace xvcc::driver

// nvcc's options for warnings, in clang's terms.
#pragma once

#include "compat/driver/options/CommandLine.h"

namespace xvcc::driver {

/// The warnings that nvcc gives by default and clang does not. One side is enough to give them.
Words defaultWarningFlags();

/// The flags for -w, -Werror, -diag-suppress and their kin, and for -Xcudafe.
llvm::Expected<Words> warningFlags(const CommandLine &line);

} // namespace xvcc::driver

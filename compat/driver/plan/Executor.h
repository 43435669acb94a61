// Runs a plan.
#pragma once

#include "compat/driver/plan/Plan.h"

namespace xvcc::driver {

/// Runs up to `parallelism` steps at once and then delivers the outputs. Returns false if a tool
/// failed, which has then said why. On a signal, it ends the tools, removes every temporary file
/// and then dies of that signal.
llvm::Expected<bool> execute(const Plan &plan, unsigned parallelism);

} // namespace xvcc::driver

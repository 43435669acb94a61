#pragma once

#include "compat/nvrtc/Options.h"

namespace xvcc::nvrtc {

/// For the devices of this process. It fills in the log, and unless it fails the bundle and the
/// lowered names.
void compile(Program &program, const Options &options);

} // namespace xvcc::nvrtc

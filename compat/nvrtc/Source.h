// A program as the files that xvcc compiles.
#pragma once

#include "compat/nvrtc/Options.h"

#include <filesystem>

namespace xvcc::nvrtc {

/// Writes them into `folder`, and returns the arguments that name them.
Words writeSources(const Program &program, const Options &options,
                   const std::filesystem::path &folder);

} // namespace xvcc::nvrtc

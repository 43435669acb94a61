// NVRTC's options. Most are nvcc's too, and go to xvcc as they are.
#pragma once

#include "compat/nvrtc/Program.h"

namespace xvcc::nvrtc {

struct Options {
  Words forDriver;
  Words firstHeaders;
  bool includesSourceFolder = true;
};

Options readOptions(const Words &given);

} // namespace xvcc::nvrtc

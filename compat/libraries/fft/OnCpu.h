#pragma once

#include "compat/libraries/fft/Shape.h"

#include <functional>

namespace xvcc::libraries {

using CpuTransform = std::function<void(const void *input, void *output, int direction)>;

CpuTransform planOnCpu(const FftShape &shape);

} // namespace xvcc::libraries

// The compute capability that a device reports.
#pragma once

#include "ports/Backend.h"

namespace xvcc::runtime {

/// The number of the newest architecture that the image's sources were compiled as, such as 90, or
/// 0 if it doesn't say.
int architectureOf(const Image &image);

/// Such as 90. Host code chooses its kernels by this, so it is the device's own or else that of the
/// newest code that the program has for the device.
int capabilityOf(const Device &device);

} // namespace xvcc::runtime

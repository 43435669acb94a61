// A device as cudaGetDeviceProperties and cudaDeviceGetAttribute show it.
#pragma once

#include "compat/runtime/Errors.h"

namespace xvcc::runtime {

inline constexpr int maxThreadsPerBlock = 1024;
inline constexpr Dimensions maxBlockSize = {1024, 1024, 64};
inline constexpr Dimensions maxGridSize = {0x7fffffff, 65535, 65535};
inline constexpr size_t pitchAlignment = 512;

cudaDeviceProp propertiesOf(const Device &device);
int attributeOf(const Device &device, cudaDeviceAttr attribute);

} // namespace xvcc::runtime

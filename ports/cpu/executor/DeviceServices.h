// What device code calls: synchronisation, printf, assert and the device heap.
#pragma once

#include "ports/cpu/ImageFormat.h"

namespace xvcc::cpu {

extern const Services deviceServices;

void flushDeviceOutput();
void setDeviceHeapLimit(size_t bytes);
/// Frees all that device code allocated, and restores the limit.
void resetDeviceHeap();

} // namespace xvcc::cpu

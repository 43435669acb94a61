// The devices of this process, and which of them each thread uses.
#pragma once

#include "compat/runtime/core/Context.h"

namespace xvcc::runtime {

bool hasOpenedDevices();

// The first of these calls opens the devices.
int deviceCount();
Context &contextAt(int ordinal);
/// The device that this thread chose, even if it has failed.
Context &selectedContext();
void selectContext(int ordinal);

/// Fails if a kernel has failed on that device, or the process is ending.
Context &use(Context &context);
Context &currentContext();

/// What a program means by waiting for a device.
void synchronize(Context &context);

void poisonLastUsedContext(cudaError_t error);
void unloadEverywhere(const Bundle &bundle);

} // namespace xvcc::runtime

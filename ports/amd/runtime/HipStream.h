#pragma once

#include "ports/amd/runtime/KernelServices.h"

namespace xvcc::runtime::hip {

std::unique_ptr<Stream> createStream(int ordinal, KernelServices &services, StreamKind kind);
std::unique_ptr<Event> createEvent(int ordinal, KernelServices &services, bool timed);

} // namespace xvcc::runtime::hip

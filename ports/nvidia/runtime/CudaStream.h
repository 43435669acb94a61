#pragma once

#include "ports/nvidia/runtime/Cuda.h"

namespace xvcc::runtime::cuda {

std::unique_ptr<Stream> createStream(Handle context, StreamKind kind);
std::unique_ptr<Event> createEvent(Handle context, bool timed);

} // namespace xvcc::runtime::cuda

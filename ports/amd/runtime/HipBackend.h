#pragma once

#include "ports/Backend.h"

namespace xvcc::runtime {

/// The AMD GPUs that HIP lists.
extern const Backend hipBackend;

} // namespace xvcc::runtime

// What the driver API's copies share with its nodes of graphs.
#pragma once

#include "compat/runtime/cuda/Api.h"

namespace xvcc::runtime {

cudaMemcpy3DParms boxOf(const CUDA_MEMCPY3D &copy);
CUDA_MEMCPY3D copyOf(const cudaMemcpy3DParms &box);

} // namespace xvcc::runtime

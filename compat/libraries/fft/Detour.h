// The libraries below get some layouts wrong. Those are transformed between two dense copies.
#pragma once

#include "compat/libraries/fft/Shape.h"
#include "ports/Target.h"

#include <functional>

namespace xvcc::libraries {

bool needsDetour(const FftShape &shape, Family family, bool isInPlace);

/// `transformDense` queues the transform from its first argument to its second.
void takeDetour(const FftShape &shape, void *input, void *output, cudaStream_t stream,
                const std::function<void(void *, void *)> &transformDense);

} // namespace xvcc::libraries

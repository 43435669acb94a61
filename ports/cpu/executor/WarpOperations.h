#pragma once

#include "ports/cpu/ImageFormat.h"

#include <bit>

namespace xvcc::cpu {

template <class Visit> void forEachLane(uint32_t lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1)
    visit(static_cast<uint32_t>(std::countr_zero(lanes)));
}

/// Any operation but a shuffle or an active mask. See `Services::combineWarp`.
void combineWarp(WarpOperation operation, uint32_t active, const uint32_t *masks,
                 const uint64_t *values, uint32_t *results);

} // namespace xvcc::cpu

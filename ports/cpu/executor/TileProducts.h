#pragma once

#include "ports/common/TileFormat.h"
#include "ports/cpu/ImageFormat.h"

namespace xvcc::cpu {

/// Replaces C with D.
void multiplyTiles(TileFormat format, TileRegisters &registers);

/// The same for a warp of fibers. Each of `lanes` gives the address of its own `tileWords` words.
void multiplyTiles(TileFormat format, uint32_t lanes, const uint64_t *addresses);

} // namespace xvcc::cpu

#pragma once

#include "ports/cpu/gang/GangBuilder.h"

namespace xvcc::cpu {

/// Adds prefetches and pauses to the short loops that walk through global memory. Returns whether
/// there was one. The loops then need their simple and LCSSA forms again.
bool followStreams(llvm::Function &thread, Divergence &divergence);

/// Fetches each cache line of the lanes' addresses once.
void widenPrefetch(GangBuilder &builder, llvm::CallInst &prefetch);

} // namespace xvcc::cpu

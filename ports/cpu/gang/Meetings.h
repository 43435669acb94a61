#pragma once

#include "ports/cpu/gang/Divergence.h"

namespace xvcc::cpu {

/// A barrier or warp operation that some lanes may reach while others of their warp are at another
/// of the same kind, or at the same one in another round of a loop; or null. CUDA lets those two
/// calls meet; a gang would run one after the other.
const llvm::Instruction *findSplitMeeting(const llvm::Function &function,
                                          const Divergence &divergence);

} // namespace xvcc::cpu

// ptxas aims at 32 registers, which let a multiprocessor hold the most warps. That leaves too few
// for a long loop's loads in flight. Other kernels lose warps by missing the mark narrowly.
#pragma once

#include "ports/nvidia/registers/Ptxas.h"

#include <llvm/IR/Module.h>

namespace xvcc {

/// Says that `function` gains more from loads in flight than from warps.
void preferRegistersToWarps(llvm::Function &function);

using AssembleText = llvm::function_ref<llvm::Expected<Assembly>(llvm::StringRef ptx)>;

/// Assembles `ptx`, which is the code of `module`, with a `.maxnreg` for each kernel that gains by
/// one and spills no more. The last call of `assemble` is the one whose result is returned.
llvm::Expected<Assembly> assembleWithRegisterGoals(const llvm::Module &module,
                                                   llvm::StringRef processor, llvm::StringRef ptx,
                                                   AssembleText assemble);

} // namespace xvcc

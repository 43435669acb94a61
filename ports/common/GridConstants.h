// `__grid_constant__` parameters, on the targets that have no such memory.
#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

/// What PTX's `isspacep.param` is translated to.
inline constexpr llvm::StringLiteral gridConstantTest = "xvcc.is_grid_constant";

/// A port must use such a parameter where the launch put it, in the order of the parameters.
inline bool isGridConstant(const llvm::Argument &parameter) {
  return parameter.hasByValAttr() && parameter.getParent()->getAttributes().hasParamAttr(
                                         parameter.getArgNo(), "nvvm.grid_constant");
}

/// Defines `gridConstantTest`, if the module uses it.
void defineGridConstantTest(llvm::Module &module);

} // namespace xvcc

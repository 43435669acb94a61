// Gives the seam's functions their bodies.
#pragma once

#include <llvm/IR/Module.h>

namespace xvcc {

struct MathLibraries {
  std::unique_ptr<llvm::Module> own;
  /// Off NVIDIA, the NVIDIA port's library, if some code has `nvidia_bits`.
  std::unique_ptr<llvm::Module> nvidia;
  /// The toolkit's libdevice, under --mathlib=vendor.
  std::unique_ptr<llvm::Module> vendor;
  /// __CUDA_ARCH__, which libdevice asks for.
  unsigned architecture = 0;
};

enum class LinkStage {
  /// When tracing: the fast intrinsics and the vendor's functions stay calls too, to be probed.
  BeforeProbes,
  /// All but the accurate functions, which stay calls until fusion is over: that way the
  /// optimiser sees one small pure call, and no target's library can change what fuses.
  BeforeFusion,
  AfterFusion,
};

void linkMathApi(llvm::Module &module, MathLibraries &libraries, LinkStage stage);

} // namespace xvcc

// What fuses depends on the order of a sum's terms, and on the blocks that it and its products are
// in. So before fusion, LLVM's passes must arrange those as nvcc's do.
#pragma once

#include "flags/passes/SumOrder.h"

#include <llvm/IR/PassInstrumentation.h>

namespace xvcc {

/// Steers the passes that run between `start` and `stop`. LLVM has no extension point beside the
/// passes in question, so it works through callbacks, and must outlive those.
class NvccManners {
public:
  explicit NvccManners(llvm::PassInstrumentationCallbacks &callbacks);
  NvccManners(const NvccManners &) = delete;
  NvccManners &operator=(const NvccManners &) = delete;

  void start() { isActive = true; }
  void stop();

private:
  void prepare(llvm::Function &function, llvm::StringRef pass);
  void keepBranches(llvm::Function &function);

  bool isActive = false;
  std::optional<SumOrder> sumOrder;
  /// The functions that have lost `speculatable` for now.
  std::vector<llvm::WeakVH> restrained;
};

} // namespace xvcc

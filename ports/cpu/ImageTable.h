// The `ImageInfo` through which the runtime finds all that an image has.
#pragma once

#include "ports/cpu/Kernel.h"

namespace xvcc::cpu {

class ImageTable {
public:
  /// Keeps the variables that the host can name from the optimiser, and gives it all else.
  explicit ImageTable(llvm::Module &module);

  llvm::GlobalVariable &services() const { return *serviceSlots; }
  /// Exports the table and hides every other name, so that none can meet one of the host's.
  void finish(llvm::ArrayRef<Kernel> kernels);

private:
  llvm::Constant *number(uint64_t value) const;
  llvm::Constant *record(llvm::ArrayRef<llvm::Constant *> fields) const;
  llvm::Constant *stored(llvm::Constant *value) const;
  llvm::Constant *describe(const Kernel &kernel) const;

  llvm::Module &module;
  llvm::GlobalVariable *serviceSlots;
  llvm::SmallVector<llvm::GlobalVariable *> variables;
};

} // namespace xvcc::cpu

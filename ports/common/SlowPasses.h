#pragma once

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/OptBisect.h>

namespace xvcc {

/// While it lives, the code generator leaves out the passes that would take time in the square of
/// a function's addresses.
class SlowPassGate : public llvm::OptPassGate {
public:
  explicit SlowPassGate(llvm::Module &module);
  SlowPassGate(const SlowPassGate &) = delete;
  SlowPassGate &operator=(const SlowPassGate &) = delete;
  ~SlowPassGate() override { context.setOptPassGate(earlier); }

  bool isEnabled() const override { return !crowded.empty() || earlier.isEnabled(); }
  bool shouldRunPass(llvm::StringRef pass, llvm::StringRef unit) const override;

private:
  llvm::LLVMContext &context;
  llvm::OptPassGate &earlier;
  /// Functions, as LLVM describes them to a gate.
  llvm::StringSet<> crowded;
};

} // namespace xvcc

// The calls of the executor's `Checker`, and the constants that they pass.
#pragma once

#include "ports/cpu/sanitizer/Format.h"

#include <llvm/IR/IRBuilder.h>

namespace xvcc::cpu::sanitizer {

enum Operand : unsigned {
  CheckOperand,
  PlaceOperand,
  AddressOperand,
  SizeOperand,
  VariableOperand
};

/// Makes each constant once.
class Records {
public:
  explicit Records(llvm::Module &module) : module(module) {}

  llvm::Constant *null() const;
  llvm::Constant *number(uint64_t value) const;
  llvm::Constant *text(llvm::StringRef value);
  llvm::Constant *record(llvm::ArrayRef<llvm::Constant *> fields);
  /// The pointers of `check` are passed apart from it.
  llvm::Constant *describe(const Check &check, llvm::Constant *type = nullptr,
                           llvm::Constant *name = nullptr);

private:
  llvm::Constant *stored(llvm::Constant *value);

  llvm::Module &module;
  llvm::DenseMap<llvm::Constant *, llvm::Constant *> known;
};

/// Whether `Records` made it.
bool isRecord(const llvm::GlobalVariable &variable);

void createCheck(llvm::IRBuilderBase &builder, llvm::Constant *check,
                 llvm::Value *address = nullptr, llvm::Value *size = nullptr);
bool isCheck(const llvm::Instruction &instruction);
llvm::SmallVector<llvm::CallInst *> checksIn(const llvm::Module &module);
/// Without its pointers.
Check checkOf(const llvm::CallInst &call);
/// Its `AccessType`, or null.
const llvm::Constant *typeOf(const llvm::CallInst &call);
llvm::SmallVector<TypeStep> stepsOf(const llvm::Constant &type);

} // namespace xvcc::cpu::sanitizer

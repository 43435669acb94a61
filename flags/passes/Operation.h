// A floating-point operation with its policy, and its two forms in the IR.
//
// A plain instruction has the `ftz`, `fmad` and `reproducible` of the module, and is otherwise
// IEEE. Any other operation is "tagged": a pure call whose callee carries the policy, so that the
// optimiser can move it and merge it with its like, but not change it.
//
//   %sum = fadd float %a, %b
//   %sum = call float @xvcc.addition.f32.1(float %a, float %b)    ; the same under ftz(on)
#pragma once

#include "flags/Policy.h"

#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/IRBuilder.h>

#include <optional>

namespace xvcc {

/// Objects built with -rdc=true store these numbers, so new ones go at the end.
enum class Opcode {
  Add,
  Subtract,
  Multiply,
  Divide,
  MultiplyAdd,
  SquareRoot,
  Minimum,
  Maximum,
  Floor,
  Ceiling,
  Compare,
  /// Float to double.
  Widen,
  /// Double to float.
  Narrow,
  /// `__fdividef`. It has no plain form.
  FastDivide,
  /// The flush of a negation or of `fabsf`, whose own instructions never flush. No plain form.
  Flush,
};

/// "addition", "division" and so on.
llvm::StringRef describe(Opcode opcode);

struct Operation {
  Opcode opcode;
  Policy policy;
  llvm::SmallVector<llvm::Value *, 3> operands;
  llvm::CmpInst::Predicate predicate = llvm::CmpInst::FCMP_FALSE;
  /// Null until it is in the IR.
  llvm::Instruction *instruction = nullptr;

  bool isTagged() const;
  bool isSum() const { return opcode == Opcode::Add || opcode == Opcode::Subtract; }
  /// Whether it has a float operand or result.
  bool involvesFloat() const;
  bool flushes() const { return policy.has(Setting::Ftz) && involvesFloat(); }
  /// Whether flushing can change its result. A comparison with a normal number is the same.
  bool dependsOnDenormals() const;
  /// Whether a plain instruction of a module with `modulePolicy` would mean the same.
  bool canBePlain(Policy modulePolicy) const;

  llvm::Value *createPlain(llvm::IRBuilderBase &builder) const;
  llvm::Value *createTagged(llvm::IRBuilderBase &builder) const;
  /// The plain form where it means the same, else the tagged one.
  llvm::Value *create(llvm::IRBuilderBase &builder) const;
  /// Puts `value` in the place of `instruction`, and erases that.
  void replaceWith(llvm::Value *value) const;
};

/// The policy of the module's plain instructions.
Policy modulePolicy(const llvm::Module &module);
void setModulePolicy(llvm::Module &module, Policy filePolicy);

/// Whether any of the module's code is `reproducible`, which plain instructions don't tell.
bool hasReproducibleCode(const llvm::Module &module);
void noteReproducibleCode(llvm::Module &module);

/// Whether any has `nvidia_bits`. What has no policy, such as inline PTX, then follows it too.
bool hasNvidiaBitsCode(const llvm::Module &module);
/// Looks at the written policies.
void noteNvidiaBitsCode(llvm::Module &module, Policy filePolicy);

/// The scalar float or double operation that `value` is, in either form.
std::optional<Operation> matchOperation(llvm::Value *value);

/// Calls `visit` on each operation that `function` has now. It may replace that one.
void forEachOperation(llvm::Function &function, llvm::function_ref<void(const Operation &)> visit);

/// Declares a function without effects, which may run where its result is not needed.
llvm::Function *declarePure(llvm::Module &module, const llvm::Twine &name,
                            llvm::FunctionType *type);

/// Erases a function that stands for its first argument, with its calls.
void removeMarker(llvm::Function &marker);

} // namespace xvcc

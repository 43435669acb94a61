// What the translation of one instruction works with: its modifiers, its operands and the IR.
#pragma once

#include "compat/ptx/Registers.h"
#include "compat/ptx/Syntax.h"
#include "compat/ptx/Type.h"
#include "flags/Policy.h"

#include <llvm/IR/IRBuilder.h>

namespace xvcc::ptx {

/// Where the carry flag is kept until finishInlinePtx.
inline constexpr llvm::StringLiteral carryFlagName = "xvcc.ptx.carry";

/// The asm statement that an instruction is part of.
struct AsmContext {
  llvm::IRBuilder<> &builder;
  Registers &registers;
  /// The registers that `$0`, `$1` and so on name. Null for a constant, which is part of the text.
  llvm::SmallVector<llvm::AllocaInst *> operands;
  bool isVolatile = false;
  /// Why the statement has no translation.
  std::string error;
};

/// A register may be wider than the type of a load, a store or a conversion.
enum class Fit { Exactly, OrWider };

/// A translation takes the modifiers that it knows and reads and writes its operands; anything
/// left over is an error. After an error every call still returns a value of the type asked for,
/// so a translation never has to check.
class Emitter {
public:
  Emitter(AsmContext &context, const Statement &statement);

  /// Reports the modifiers and operands that nothing has used.
  void finish();
  void failAsMalformed(const llvm::Twine &reason);
  void failAsUntranslatable();
  bool hasFailed() const { return !context.error.empty(); }

  // ---- Modifiers ----

  bool take(llvm::StringRef modifier);
  /// The first modifier that is one of `choices`, which are separated by spaces; or "".
  llvm::StringRef takeAny(llvm::StringRef choices);
  /// The same, but one must be there.
  llvm::StringRef takeOne(llvm::StringRef choices);
  Type takeType(llvm::StringRef choices) { return *Type::named(takeOne(choices)); }
  /// Drops the modifiers that start with `prefix`.
  void dropHints(llvm::StringRef prefix);
  bool hasRealType() const;

  // ---- Operands, by position ----

  size_t operandCount() const { return statement.operands.size(); }
  const Operand &operand(size_t position);
  llvm::Value *read(size_t position, Type type) { return read(operand(position), type); }
  llvm::Value *read(const Operand &source, Type type, Fit fit = Fit::Exactly);
  void write(llvm::Value *value) { write(operand(0), value); }
  void write(const Operand &destination, llvm::Value *value, Fit fit = Fit::Exactly,
             bool isSigned = false);
  /// For `d|p`, where `p` is optional.
  void writePair(llvm::Value *first, llvm::Value *second);
  /// The `count` elements of a vector operand, or the operand itself for a count of 1.
  llvm::ArrayRef<Operand> elements(size_t position, unsigned count);
  /// A generic pointer for an operand that holds an address within `addressSpace`.
  llvm::Value *pointer(const Operand &address, unsigned addressSpace);

  llvm::Value *readCarry();
  void writeCarry(llvm::Value *carry);

  // ---- IR ----

  llvm::Type *typeOf(Type type) const;
  llvm::Value *callNvvm(const llvm::Twine &name, llvm::ArrayRef<llvm::Value *> arguments = {});
  llvm::Value *callLibrary(const llvm::Twine &symbol, llvm::Type *result,
                           llvm::ArrayRef<llvm::Value *> arguments);
  /// Calls a function of the Math API under this instruction's `.ftz`, and no flag of the file.
  llvm::Value *callMath(const llvm::Twine &name, llvm::Type *result,
                        llvm::ArrayRef<llvm::Value *> arguments);
  /// The same for a floating-point instruction of LLVM.
  llvm::Value *withOwnPolicy(llvm::Value *operation, Policy others = Policy());
  bool givesNvidiaBits() const;

  llvm::IRBuilder<> &ir;
  llvm::StringRef opcode;
  bool isVolatile;
  bool flushes = false;

private:
  void fail(const llvm::Twine &message);
  llvm::Value *readName(llvm::StringRef name);
  llvm::Value *readLiteral(const Operand &literal, Type type);
  llvm::AllocaInst *findVariable(llvm::StringRef name) const;
  llvm::Value *toInteger(llvm::Value *value);
  llvm::Value *carryFlag();

  AsmContext &context;
  const Statement &statement;
  llvm::SmallVector<llvm::StringRef> modifiers;
  size_t operandsUsed = 0;
};

} // namespace xvcc::ptx

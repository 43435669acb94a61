// What `mma` and `wmma` share: their operands, cut into the tiles of ports/common/TileFormat.h.
#pragma once

#include "compat/ptx/Emitter.h"
#include "ports/common/TileFormat.h"

namespace xvcc::ptx {

using Values = llvm::SmallVector<llvm::Value *, 8>;

/// The types of A and B, and those of C and D.
inline constexpr llvm::StringLiteral factorTypes = "f16 bf16 tf32 f64 s8 u8 s4 u4 b1";
inline constexpr llvm::StringLiteral sumTypes = "f32 f16 f64 s32";

unsigned bitsOf(llvm::StringRef type);
/// A register holds 32 bits, or one double.
inline unsigned registerBitsOf(llvm::StringRef type) { return type == "f64" ? 64 : 32; }

/// As integers.
Values readRegisters(Emitter &e, size_t position, llvm::StringRef type, unsigned count);
void writeRegisters(Emitter &e, llvm::ArrayRef<llvm::Value *> registers);

/// The elements of C, with halves widened to floats; and the inverse for D.
Values readSums(Emitter &e, size_t position, llvm::StringRef type, unsigned count);
void writeSums(Emitter &e, llvm::StringRef type, llvm::ArrayRef<llvm::Value *> sums);

llvm::Value *readFromLane(Emitter &e, llvm::Value *word, llvm::Value *lane);
inline void meetWarp(Emitter &e) { e.callNvvm("bar.warp.sync", {e.ir.getInt32(~0U)}); }

class Multiplication {
public:
  /// Takes the modifiers that say how to multiply, and checks that the types go together.
  Multiplication(Emitter &e, llvm::StringRef a, llvm::StringRef b, llvm::StringRef sum);

  /// Adds to a lane's two elements of a tile. `a` and `b` are its registers along k.
  void addTo(llvm::Value **sums, llvm::ArrayRef<llvm::Value *> a,
             llvm::ArrayRef<llvm::Value *> b) const;
  /// For `wmma`, which ptxas builds of other instructions than `mma`.
  void actAsWmma(llvm::StringRef resultType);
  void exchangeFactors() { std::swap(format.isASigned, format.isBSigned); }

private:
  llvm::Value *asWords(llvm::ArrayRef<llvm::Value *> registers) const;
  void addAsNvidiaDoes(llvm::Value **sums, llvm::ArrayRef<llvm::Value *> a,
                       llvm::ArrayRef<llvm::Value *> b) const;

  Emitter &e;
  TileFormat format;
  llvm::StringRef factorType;
  bool hasHalfSums;
  /// How many of a lane's registers along k one of NVIDIA's instructions takes.
  size_t wordsAtOnce = 2;
  bool saturates;
};

void multiplyAndAdd(Emitter &e);
void moveMatrices(Emitter &e);
void operateOnFragment(Emitter &e);

} // namespace xvcc::ptx

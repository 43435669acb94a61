// How a product of tiles stands in the IR, from the translation of PTX until a port lowers it:
//   %d = call <2 x float> @xvcc.tile.float(i32 format, <2 x i32> %a, <2 x i32> %b, <2 x float> %c)
#pragma once

#include "ports/common/TileFormat.h"

#include <llvm/IR/IRBuilder.h>

namespace xvcc {

struct TileProduct {
  TileFormat format;
  /// Pairs of words. The second is zero if the format has one word.
  llvm::Value *a;
  llvm::Value *b;
  llvm::Value *c;
};

llvm::Value *createTileProduct(llvm::IRBuilderBase &builder, const TileProduct &product);
std::optional<TileProduct> tileProductOf(const llvm::Value &value);
llvm::SmallVector<llvm::CallInst *> callsOfTileProducts(llvm::Module &module);

} // namespace xvcc

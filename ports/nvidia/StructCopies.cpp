// LLVM copies and clears a large struct byte by byte. In a small one it lets loads and stores take
// turns, so each load waits for the store before it. Here a batch is all loads and then all stores.
#include "ports/nvidia/StructCopies.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

constexpr uint64_t batchBytes = 64;
constexpr uint64_t mostBatchesWithoutLoop = 4;

/// Does the `size` bytes of `whole` from `start` on, which is a multiple of a batch.
void emitBatch(IRBuilderBase &builder, MemIntrinsic &whole, Value *start, uint64_t size) {
  auto *copy = dyn_cast<MemCpyInst>(&whole);
  Align to = commonAlignment(whole.getDestAlign().valueOrOne(), 16);
  Align from = copy ? commonAlignment(copy->getSourceAlign().valueOrOne(), 16) : to;
  auto at = [&](Value *base, uint64_t offset) {
    return builder.CreatePtrAdd(builder.CreatePtrAdd(base, start), builder.getInt64(offset));
  };
  SmallVector<std::pair<uint64_t, Value *>> pieces;
  for (uint64_t offset = 0, bytes = 0; offset < size; offset += bytes) {
    bytes = std::min(std::max(from, to).value(), bit_floor(size - offset));
    Type *type = builder.getIntNTy(8 * bytes);
    if (bytes > 4)
      type = FixedVectorType::get(builder.getInt32Ty(), bytes / 4);
    Value *piece = Constant::getNullValue(type);
    if (copy)
      piece = builder.CreateAlignedLoad(type, at(copy->getRawSource(), offset),
                                        commonAlignment(from, offset));
    pieces.emplace_back(offset, piece);
  }
  for (auto [offset, piece] : pieces)
    builder.CreateAlignedStore(piece, at(whole.getRawDest(), offset), commonAlignment(to, offset));
}

void expand(MemIntrinsic &whole, uint64_t size) {
  IRBuilder<> builder(&whole);
  uint64_t done = 0;
  if (uint64_t batches = size / batchBytes; batches > mostBatchesWithoutLoop) {
    auto [place, batch] =
        SplitBlockAndInsertSimpleForLoop(builder.getInt64(batches), whole.getIterator());
    builder.SetInsertPoint(place);
    emitBatch(builder, whole, builder.CreateMul(batch, builder.getInt64(batchBytes)), batchBytes);
    builder.SetInsertPoint(&whole);
    done = batches * batchBytes;
  }
  for (; done < size; done += batchBytes)
    emitBatch(builder, whole, builder.getInt64(done), std::min(batchBytes, size - done));
  whole.eraseFromParent();
}

} // namespace

void expandStructCopies(Function &function, FunctionAnalysisManager &) {
  SmallVector<std::pair<MemIntrinsic *, uint64_t>> found;
  for (Instruction &instruction : instructions(function)) {
    auto *whole = dyn_cast<MemIntrinsic>(&instruction);
    if (uint64_t size = 0; whole && !whole->isVolatile() &&
                           match(whole->getLength(), m_ConstantInt(size)) &&
                           (isa<MemCpyInst>(whole) ||
                            (isa<MemSetInst>(whole) && match(whole->getOperand(1), m_Zero()))))
      found.emplace_back(whole, size);
  }
  for (auto [whole, size] : found)
    expand(*whole, size);
}

} // namespace xvcc

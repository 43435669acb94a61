// Several of LLVM's passes take time in the square of a function's size.
//
//   kernel() { 9,000 instructions }    becomes    kernel() { piece1(); ...; piece6(); }
#include "ports/cpu/Pieces.h"

#include "ports/cpu/Operations.h"
#include "ports/cpu/PassedValues.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

// In instructions. A piece is long enough for its call to cost little.
constexpr size_t longFunction = 4000;
constexpr size_t longestPiece = 1500;
constexpr size_t shortestPiece = 400;

void removeLifetimeMarkers(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (instruction.isLifetimeStartOrEnd())
      instruction.eraseFromParent();
}

void splitLongBlocks(Function &function) {
  SmallVector<Instruction *> starts;
  for (BasicBlock &block : function) {
    size_t length = 0;
    for (Instruction &instruction : reverse(block)) {
      if (isa<PHINode, AllocaInst>(instruction))
        break;
      Instruction *previous = instruction.getPrevNode();
      if (++length % shortestPiece == 0 || endsTurn(&instruction) ||
          (previous && endsTurn(previous)))
        starts.push_back(&instruction);
    }
  }
  for (Instruction *start : starts)
    start->getParent()->splitBasicBlock(start);
}

/// An unrolled loop has many addresses for each base, and only the base is worth passing.
void repeatAddressesAtUses(Function &function) {
  SmallVector<GetElementPtrInst *> addresses;
  for (BasicBlock *block : post_order(&function))
    for (Instruction &instruction : reverse(*block))
      if (auto *address = dyn_cast<GetElementPtrInst>(&instruction);
          address && address->hasAllConstantIndices() && !address->getType()->isVectorTy())
        addresses.push_back(address);
  for (GetElementPtrInst *address : addresses) {
    for (Use &use : make_early_inc_range(address->uses()))
      if (auto *user = cast<Instruction>(use.getUser());
          !isa<PHINode>(user) && user->getParent() != address->getParent())
        use.set(IRBuilder<>(user).Insert(address->clone()));
    if (address->use_empty())
      address->eraseFromParent();
  }
}

bool mustStay(const Instruction &instruction) {
  return isa<AllocaInst, ReturnInst>(instruction) || endsTurn(&instruction);
}

class Cutter {
public:
  explicit Cutter(Function &function) {
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
      positions[block] = order.size();
      order.push_back(block);
      sizes.push_back(block->isEntryBlock() || any_of(*block, mustStay) ? longestPiece + 1
                                                                        : block->size());
    }
  }

  std::vector<Piece> choosePieces() const {
    std::vector<Piece> pieces;
    for (size_t first = 0; first < order.size();) {
      size_t end = endOfPiece(first);
      if (end != first)
        pieces.emplace_back(ArrayRef(order).slice(first, end - first));
      first = std::max(end, first + 1);
    }
    return pieces;
  }

private:
  /// A piece is entered only at its first block, and has each of its loops whole.
  size_t endOfPiece(size_t first) const {
    size_t end = first;
    size_t lastLatch = first;
    size_t size = 0;
    for (size_t next = first; next < order.size() && (size += sizes[next]) <= longestPiece;
         ++next) {
      for (BasicBlock *from : predecessors(order[next])) {
        size_t position = positions.lookup(from);
        if (position < first && next != first)
          return end;
        lastLatch = std::max(lastLatch, position);
      }
      if (lastLatch <= next && size >= shortestPiece)
        end = next + 1;
    }
    return end;
  }

  SmallVector<BasicBlock *> order;
  SmallVector<size_t> sizes;
  DenseMap<BasicBlock *, size_t> positions;
};

} // namespace

AllocaInst *cutIntoPieces(Function &function) {
  if (function.getInstructionCount() < longFunction)
    return nullptr;
  removeLifetimeMarkers(function);
  splitLongBlocks(function);
  repeatAddressesAtUses(function);
  std::vector<Piece> pieces = Cutter(function).choosePieces();
  AllocaInst *lasting = passThroughMemory(function, pieces);
  CodeExtractorAnalysisCache variables(function);
  for (const Piece &blocks : pieces)
    if (Function *piece = CodeExtractor(blocks).extractCodeRegion(variables)) {
      piece->setName("xvcc.piece");
      piece->setCallingConv(CallingConv::Fast);
      cast<CallInst>(piece->user_back())->setCallingConv(CallingConv::Fast);
    }
  // Each result of a piece has a variable, whose markers would outweigh what was moved out.
  removeLifetimeMarkers(function);
  return lasting;
}

} // namespace xvcc::cpu

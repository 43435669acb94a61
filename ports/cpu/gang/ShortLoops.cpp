#include "ports/cpu/gang/ShortLoops.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

constexpr size_t longestBody = 120;
constexpr size_t mostLoops = 24;

bool isPlain(const Instruction &instruction) {
  return !instruction.isAtomic() && !instruction.isVolatile() &&
         (!isa<CallInst>(instruction) || isa<IntrinsicInst>(instruction));
}

bool isShort(const Loop *loop) {
  size_t size = 0;
  return loop->isInnermost() && all_of(loop->blocks(), [&](const BasicBlock *block) {
           return (size += block->size()) <= longestBody && all_of(*block, isPlain);
         });
}

} // namespace

SmallVector<Loop *> shortLoopsOf(const Divergence &divergence) {
  SmallVector<Loop *> loops = filter_to_vector(divergence.loops.getLoopsInPreorder(), isShort);
  if (loops.size() > mostLoops)
    loops.clear();
  return loops;
}

} // namespace xvcc::cpu

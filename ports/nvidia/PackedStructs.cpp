// A member of a packed struct is read byte by byte, although an array from cudaMalloc is aligned
// and many such structs have no odd offset.
//
//   load float, ptr %member, align 1        if (atoms % 16 == 0)  load float, ptr %member, align 16
//                                           else                  load float, ptr %member, align 1
#include "ports/nvidia/PackedStructs.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace xvcc {
namespace {

constexpr Align widestAccess = Align::Constant<16>();
constexpr unsigned mostInstructions = 10'000;

/// The alignment that a load has if the parameter `array` is aligned.
struct PackedLoad {
  LoadInst *load;
  Argument *array;
  Align alignment;
};

std::optional<PackedLoad> matchPackedLoad(Instruction &instruction, ScalarEvolution &evolution) {
  auto *load = dyn_cast<LoadInst>(&instruction);
  if (!load || load->getAlign() >= 4 || load->getType()->getScalarSizeInBits() < 32)
    return std::nullopt;
  const SCEV *address = evolution.getSCEV(load->getPointerOperand());
  const auto *base = dyn_cast<SCEVUnknown>(evolution.getPointerBase(address));
  auto *array = base ? dyn_cast<Argument>(base->getValue()) : nullptr;
  if (!array || array->hasByValAttr())
    return std::nullopt;
  unsigned zeros = evolution.getMinTrailingZeros(evolution.removePointerBase(address));
  Align alignment(1ULL << std::min(zeros, Log2(widestAccess)));
  return alignment >= 4 ? std::optional(PackedLoad{load, array, alignment}) : std::nullopt;
}

/// Inline PTX may define a label or a register, which a copy would define again.
bool canBeCopied(Function &kernel) {
  return kernel.getInstructionCount() <= mostInstructions &&
         none_of(instructions(kernel), [](Instruction &instruction) {
           const auto *call = dyn_cast<CallBase>(&instruction);
           return call &&
                  (call->cannotDuplicate() || (call->isInlineAsm() && call->isConvergent()));
         });
}

} // namespace

void specializeForAlignedArrays(Function &function, FunctionAnalysisManager &analyses) {
  if (function.getCallingConv() != CallingConv::PTX_Kernel)
    return;
  SmallVector<PackedLoad> loads;
  for (Instruction &instruction : instructions(function))
    if (auto load =
            matchPackedLoad(instruction, analyses.getResult<ScalarEvolutionAnalysis>(function)))
      loads.push_back(*load);
  const LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
  if (none_of(loads, [&](PackedLoad each) { return loops.getLoopFor(each.load->getParent()); }) ||
      !canBeCopied(function))
    return;

  BasicBlock &entry = function.getEntryBlock();
  BasicBlock *body = SplitBlock(&entry, entry.getFirstNonPHIOrDbgOrAlloca());
  ValueToValueMapTy copies;
  SmallVector<BasicBlock *> blocks;
  for (BasicBlock *block : SmallVector<BasicBlock *>(drop_begin(make_pointer_range(function))))
    copies[block] = blocks.emplace_back(CloneBasicBlock(block, copies, ".aligned", &function));
  remapInstructionsInBlocks(blocks, copies);

  SetVector<Argument *> arrays;
  for (auto [load, array, alignment] : loads) {
    cast<LoadInst>(copies[load])->setAlignment(alignment);
    arrays.insert(array);
  }
  entry.getTerminator()->eraseFromParent();
  IRBuilder<> builder(&entry);
  Value *lowBits = builder.getInt32(0);
  for (Argument *array : arrays)
    lowBits = builder.CreateOr(builder.CreatePtrToInt(array, builder.getInt32Ty()), lowBits);
  builder.CreateCondBr(builder.CreateIsNull(builder.CreateAnd(lowBits, widestAccess.value() - 1)),
                       cast<BasicBlock>(copies[body]), body);
}

} // namespace xvcc

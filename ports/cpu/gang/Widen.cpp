//   if (x < 0)                     lanes = active & (x < 0)
//     y = f(x);        becomes     if (lanes != 0)
//                                    y = blend(lanes, f(x), y)
//
// Blocks nest as the dominator tree does, so a definition still dominates its uses. Only phis and
// the sets of lanes that arrive go through variables, which are promoted to registers afterwards.
#include "ports/cpu/gang/Widen.h"

#include "ports/cpu/Operations.h"
#include "ports/cpu/gang/Arithmetic.h"
#include "ports/cpu/gang/LaneByLane.h"
#include "ports/cpu/gang/Memory.h"
#include "ports/cpu/gang/Streams.h"
#include "ports/cpu/gang/Warps.h"
#include "ports/cpu/gang/WholeRounds.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/IR/ProfDataUtils.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc::cpu {
namespace {

constexpr StringLiteral threadsVariableTag = "xvcc.local";
constexpr size_t manyAccesses = 96;

/// Hints go, and a lane exits by coming to no further block.
bool needsNoCode(const Instruction &instruction) {
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  return (call && call->isAssumeLikeIntrinsic() && call->use_empty()) ||
         operationOf(&instruction) == Operation::Yield ||
         operationOf(&instruction) == Operation::ExitThread;
}

class Widener {
public:
  Widener(Function &gang, const Divergence &divergence, bool sharesRoutines)
      : builder(gang, divergence, sharesRoutines), divergence(divergence) {}

  void run(BasicBlock &entry) {
    emitBlock(entry);
    builder.CreateRetVoid();
  }

private:
  /// The parts of a phi's `GangValue` that its shape calls for.
  struct PhiVariables {
    SmallVector<AllocaInst *, 1> vectors;
    AllocaInst *firstLane = nullptr;
    AllocaInst *strideHolds = nullptr;
  };

  Value *load(AllocaInst *variable) {
    return variable ? builder.CreateLoad(variable->getAllocatedType(), variable) : nullptr;
  }

  /// Each visit of the parent starts afresh, so nothing stale stays alive around a loop.
  AllocaInst *freshVariable(Constant *start) {
    AllocaInst *variable = builder.newVariable(start->getType());
    builder.CreateStore(start, variable);
    return variable;
  }

  void prepareArrival(BasicBlock &block) {
    const BlockPlan &plan = divergence.planOf(&block);
    if (plan.arrival != BlockPlan::Always || divergence.loops.isLoopHeader(&block))
      arrivals[&block] = freshVariable(Constant::getNullValue(
          plan.leader == &block ? builder.laneSetType() : builder.getInt1Ty()));
    for (PHINode &phi : block.phis()) {
      Shape shape = builder.shapeOf(&phi);
      PhiVariables &variables = phis[&phi];
      if (shape.kind != Shape::Varying)
        variables.firstLane = freshVariable(PoisonValue::get(phi.getType()));
      if (shape.isGuess)
        variables.strideHolds = freshVariable(builder.getFalse());
      if (shape.kind == Shape::Varying || shape.isGuess)
        for (Field field : builder.fields(phi.getType()))
          variables.vectors.push_back(
              freshVariable(PoisonValue::get(builder.vectorType(field.type))));
    }
  }

  void readPhi(PHINode &phi) {
    const PhiVariables &variables = phis.at(&phi);
    GangValue value = {.firstLane = load(variables.firstLane),
                       .strideHolds = load(variables.strideHolds)};
    for (AllocaInst *variable : variables.vectors)
      value.vectors.push_back(load(variable));
    builder.define(&phi, value);
  }

  /// `lanes` is null where no other lanes' values can be waiting.
  void writePhis(BasicBlock &from, BasicBlock &to, Value *lanes) {
    for (PHINode &phi : to.phis()) {
      Value *incoming = phi.getIncomingValueForBlock(&from);
      const PhiVariables &variables = phis.at(&phi);
      if (isa<UndefValue>(incoming) && lanes)
        continue;
      // An undefined index must still be some one number, since a stride's test branches on it.
      if (variables.firstLane)
        builder.CreateStore(isa<UndefValue>(incoming) ? Constant::getNullValue(phi.getType())
                                                      : builder.firstLaneOf(incoming),
                            variables.firstLane);
      if (variables.strideHolds)
        builder.CreateStore(builder.strideHolds(incoming), variables.strideHolds);
      if (variables.vectors.empty())
        continue;
      for (auto [variable, vector] : zip(variables.vectors, builder.vectorsOf(incoming)))
        builder.CreateStore(
            lanes ? builder.CreateSelect(builder.conditionsOf(lanes), vector, load(variable))
                  : vector,
            variable);
    }
  }

  /// `taken` is one condition or a set of lanes.
  void followEdge(BasicBlock &from, BasicBlock &to, Value *taken) {
    Value *lanes = taken->getType() == builder.laneSetType()
                       ? builder.CreateAnd(taken, builder.active)
                       : builder.CreateSelect(taken, builder.active,
                                              Constant::getNullValue(builder.laneSetType()));
    if (AllocaInst *arrival = arrivals.lookup(&to))
      builder.CreateStore(
          builder.CreateOr(load(arrival),
                           arrival->getAllocatedType() == lanes->getType() ? lanes : taken),
          arrival);

    if (!divergence.planOf(&to).blends)
      writePhis(from, to, nullptr);
    else if (divergence.leavesDivergentLoop(&from, &to) && !to.phis().empty())
      builder.when(builder.CreateIsNotNull(lanes), [&] { writePhis(from, to, lanes); });
    else
      writePhis(from, to, lanes);
  }

  void emitBranch(BranchInst &branch) {
    BasicBlock &from = *branch.getParent();
    if (branch.isUnconditional())
      return followEdge(from, *branch.getSuccessor(0), builder.getTrue());
    Value *taken = divergence.splitsLanes(from)
                       ? builder.lanesWhere(builder.vectorOf(branch.getCondition()))
                       : builder.firstLaneOf(branch.getCondition());
    // The likelier edge goes first, since the first needs no blend.
    followEdge(from, *branch.getSuccessor(1), builder.CreateNot(taken));
    followEdge(from, *branch.getSuccessor(0), taken);
  }

  GangValue widenVariable(AllocaInst &variable) {
    uint64_t size =
        alignTo(*variable.getAllocationSize(variable.getDataLayout()), variable.getAlign());
    AllocaInst *all =
        builder.newVariable(ArrayType::get(builder.getInt8Ty(), size * builder.width));
    all->setAlignment(std::max(variable.getAlign(), Align(64)));
    markThreadsVariable(*all);
    return {.firstLane = all};
  }

  GangValue widenBarrier(CallInst &call) {
    auto count = [&](Value *lanes) {
      return builder.CreateZExt(builder.CreateUnaryIntrinsic(Intrinsic::ctpop, lanes),
                                builder.getInt32Ty());
    };
    Value *tally = builder.getInt32(0);
    if (!call.use_empty()) {
      Value *votes =
          builder.lanesWhere(builder.CreateIsNotNull(builder.vectorOf(call.getArgOperand(3))));
      tally = builder.CreateOr(builder.CreateShl(count(builder.active), arrivalShift),
                               count(builder.CreateAnd(votes, builder.active)));
    }
    return {.firstLane =
                create(builder, Operation::Barrier,
                       {builder.getInt32(0), builder.getInt32(0), builder.getInt32(1), tally})};
  }

  Value *firstIndex(unsigned axis) {
    if (axis == laneAxis)
      return builder.getInt32(0);
    Value *index = builder.gang.getArg(FirstX + axis);
    // The mask changes nothing, but lets the optimiser settle many tests of strides.
    return axis == 0 ? builder.CreateAnd(index, 1024 - builder.width) : index;
  }

  GangValue widenInstruction(Instruction &instruction) {
    std::optional<Operation> operation = operationOf(&instruction);
    if (operation == Operation::Thread)
      return {.firstLane = firstIndex(selectorOf(&instruction))};
    if (operation == Operation::Barrier)
      return widenBarrier(cast<CallInst>(instruction));
    if (operation == Operation::Warp)
      return widenWarpOperation(builder, cast<CallInst>(instruction));
    if (operation == Operation::Tiles)
      return widenTiles(builder, cast<CallInst>(instruction));
    if (auto *variable = dyn_cast<AllocaInst>(&instruction))
      return widenVariable(*variable);
    if (isUnanimous(instruction))
      return {.firstLane = widenUnanimous(builder, cast<ICmpInst>(instruction))};

    Shape shape = builder.shapeOf(&instruction);
    if (shape.kind == Shape::Uniform)
      return {.firstLane = builder.copy(
                  instruction, [&](Value *operand) { return builder.firstLaneOf(operand); })};
    if (shape.kind == Shape::Strided)
      return widenStrided(builder, instruction);
    if (match(&instruction, m_Intrinsic<Intrinsic::prefetch>())) {
      widenPrefetch(builder, cast<CallInst>(instruction));
      return {};
    }
    if (auto *load = dyn_cast<LoadInst>(&instruction))
      return {.vectors = widenLoad(builder, *load)};
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(instruction))
      return {.vectors = widenAtomic(builder, instruction)};
    if (auto *store = dyn_cast<StoreInst>(&instruction)) {
      widenStore(builder, *store);
      return {};
    }
    return {.vectors = widenArithmetic(builder, instruction)};
  }

  /// Writes the block, for the lanes that are active, and all that it dominates in its loop.
  void emitBlock(BasicBlock &block) {
    Value *lanes = lanesOf[&block] = builder.active;
    for (PHINode &phi : block.phis())
      readPhi(phi);
    for (Instruction &instruction :
         make_range(block.getFirstNonPHIIt(), block.getTerminator()->getIterator())) {
      builder.SetCurrentDebugLocation(instruction.getDebugLoc());
      if (!needsNoCode(instruction))
        builder.define(&instruction, widenInstruction(instruction));
    }
    const BlockPlan &plan = divergence.planOf(&block);
    for (BasicBlock *child : plan.children)
      prepareArrival(*child);
    if (auto *branch = dyn_cast<BranchInst>(block.getTerminator()))
      emitBranch(*branch);
    for (BasicBlock *child : plan.children) {
      builder.active = lanes;
      emitOnArrival(*child);
    }
  }

  /// Takes the lanes that have come to the block, and returns whether there are any.
  Value *admit(BasicBlock &block) {
    Value *arrived = load(arrivals.at(&block));
    const BasicBlock *leader = divergence.planOf(&block).leader;
    builder.active = leader == &block ? arrived : lanesOf.at(leader);
    return builder.CreateIsNotNull(arrived);
  }

  void emitLoop(BasicBlock &header) {
    BasicBlock *top = builder.newBlock();
    builder.CreateBr(top);
    builder.SetInsertPoint(top);
    admit(header);
    AllocaInst *arrival = arrivals.at(&header);
    builder.CreateStore(Constant::getNullValue(arrival->getAllocatedType()), arrival);
    emitBlock(header);
    BasicBlock *after = builder.newBlock();
    builder.CreateCondBr(admit(header), top, after);
    builder.SetInsertPoint(after);
  }

  MDNode *weightsOfArriving(BasicBlock &block) {
    BasicBlock *from = block.getSinglePredecessor();
    uint64_t weights[2] = {};
    if (!from || divergence.loops.getLoopFor(from) != divergence.loops.getLoopFor(&block) ||
        !extractBranchWeights(*from->getTerminator(), weights[0], weights[1]))
      return nullptr;
    bool isSecond = from->getTerminator()->getSuccessor(1) == &block;
    return MDBuilder(builder.getContext())
        .createBranchWeights(weights[isSecond], weights[!isSecond]);
  }

  void emitOnArrival(BasicBlock &block) {
    if (divergence.loops.isLoopHeader(&block))
      emitLoop(block);
    else if (divergence.planOf(&block).arrival == BlockPlan::Always)
      emitBlock(block);
    else
      builder.when(admit(block), [&] { emitBlock(block); }, weightsOfArriving(block));
  }

  GangBuilder builder;
  const Divergence &divergence;
  /// Whether the block's leader has come, or for a leader the set of lanes that have.
  DenseMap<const BasicBlock *, AllocaInst *> arrivals;
  DenseMap<const BasicBlock *, Value *> lanesOf;
  DenseMap<const PHINode *, PhiVariables> phis;
};

Function *declareGang(Function &thread, unsigned width) {
  LLVMContext &context = thread.getContext();
  SmallVector<Type *> parameters(thread.getFunctionType()->params());
  parameters.resize(Lanes, Type::getInt32Ty(context));
  parameters.push_back(Type::getIntNTy(context, width));
  Function *gang = Function::Create(FunctionType::get(Type::getVoidTy(context), parameters, false),
                                    Function::ExternalLinkage, "", thread.getParent());
  gang->setAttributes(thread.getAttributes());
  for (unsigned index = FirstX; index < GangArgumentCount; ++index)
    gang->addParamAttr(index, Attribute::NoUndef);
  for (unsigned index = FirstX; index < Lanes; ++index)
    gang->addParamAttr(index, Attribute::get(context, Attribute::Range,
                                             ConstantRange(APInt(32, 0), APInt(32, 1024))));
  gang->addParamAttr(
      Lanes, Attribute::get(context, Attribute::Range, ConstantRange(APInt(width, 0)).inverse()));
  gang->setSubprogram(thread.getSubprogram());
  thread.setSubprogram(nullptr);
  return gang;
}

} // namespace

Function *widen(Function &thread, const Divergence &divergence) {
  Function *gang = declareGang(thread, divergence.width);
  size_t accesses = count_if(instructions(thread), IsaPred<LoadInst, StoreInst>);
  Widener(*gang, divergence, /*sharesRoutines=*/accesses > manyAccesses)
      .run(thread.getEntryBlock());
  return gang;
}

void markThreadsVariable(AllocaInst &variable) {
  variable.setMetadata(threadsVariableTag, MDNode::get(variable.getContext(), {}));
}

bool isThreadsVariable(const AllocaInst &variable) {
  return variable.hasMetadata(threadsVariableTag);
}

} // namespace xvcc::cpu

// LLVM's fast-math flags leak: they make poison, teach the optimiser about operands, and rewrite
// neighbours that have no flags. So they exist only during this pass, and an opaque call stands
// on every value that enters or leaves the operations of one policy.
//
//   %s = fadd float %a, %b                          %s = fadd float %a, %b
//                                                   %e = call float @xvcc.edge.f32.256(%s)
//   %t = call float @xvcc.addition.f32.256(%s, 1)   %t = fadd reassoc float %e, 1
//   %u = call float @xvcc.addition.f32.256(%t, 2)   %u = fadd reassoc float %t, 2
//
// After optimisation %u is `fadd float %s, 3`. Only plain instructions take flags, so operations
// that differ in other settings, such as `ftz`, are plain in separate rounds.
#include "flags/passes/Operation.h"
#include "flags/passes/Passes.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/IVDescriptors.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/LICM.h>
#include <llvm/Transforms/Scalar/LoopPassManager.h>
#include <llvm/Transforms/Scalar/LoopUnrollPass.h>
#include <llvm/Transforms/Scalar/Reassociate.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

constexpr StringLiteral edgePrefix = "xvcc.edge.";
constexpr unsigned reductionAccumulators = 4;

constexpr std::pair<Setting, void (FastMathFlags::*)(bool)> relaxations[] = {
    {Setting::NoNans, &FastMathFlags::setNoNaNs},
    {Setting::NoInfs, &FastMathFlags::setNoInfs},
    {Setting::NoSignedZeros, &FastMathFlags::setNoSignedZeros},
    {Setting::Reassociate, &FastMathFlags::setAllowReassoc},
    {Setting::Reciprocal, &FastMathFlags::setAllowReciprocal},
};

/// The values that have LLVM's flags, each with the bits of its flags' settings.
using Regions = MapVector<Value *, uint32_t>;

bool isRelaxed(const Operation &operation) {
  return operation.policy != operation.policy.withoutRelaxations();
}

Operation unrelaxed(Operation operation) {
  operation.policy = operation.policy.withoutRelaxations();
  return operation;
}

/// What plain instructions will mean in the next round: the other settings of some relaxed
/// operation. A division depends on the most settings, so its round takes in the most.
std::optional<Policy> chooseRound(Function &function) {
  std::optional<Policy> round;
  forEachOperation(function, [&](const Operation &operation) {
    Operation strict = unrelaxed(operation);
    if (isRelaxed(operation) && strict.canBePlain(strict.policy) &&
        (!round || operation.opcode == Opcode::Divide))
      round = strict.policy;
  });
  return round;
}

FastMathFlags flagsOf(const Operation &operation) {
  FastMathFlags flags;
  for (auto [setting, setFlag] : relaxations)
    (flags.*setFlag)(operation.policy.has(setting));
  // LLVM regroups nothing unless it may ignore the sign of a zero, which regrouping can change.
  if (flags.allowReassoc() && operation.opcode != Opcode::Divide &&
      none_of(operation.operands, [](Value *operand) { return match(operand, m_AnyZeroFP()); }))
    flags.setNoSignedZeros();
  return flags;
}

/// Makes the relaxed operations of this round plain, and hides all others from the optimiser.
Regions giveFlags(Function &function, Policy round, const Decisions &decisions) {
  Regions regions;
  forEachOperation(function, [&](const Operation &operation) {
    IRBuilder<> builder(operation.instruction);
    Operation strict = unrelaxed(operation);
    if (!isRelaxed(operation) || !strict.canBePlain(round)) {
      if (!operation.isTagged())
        operation.replaceWith(operation.createTagged(builder));
      return;
    }
    auto *relaxed = cast<Instruction>(strict.createPlain(builder));
    operation.replaceWith(relaxed);
    if (!isa<FPMathOperator>(relaxed))
      return;
    for (Setting setting : make_first_range(relaxations))
      if (operation.policy.has(setting))
        decisions.report(Decision::Relaxed, setting, operation.policy, *relaxed,
                         describe(operation.opcode));
    relaxed->setFastMathFlags(flagsOf(operation));
    regions.insert({relaxed, operation.policy.bits() ^ strict.policy.bits()});
  });
  return regions;
}

/// Gives `policy` to `operation`, in whichever form holds it.
void setPolicy(Operation operation, Policy policy) {
  IRBuilder<> builder(operation.instruction);
  operation.policy = policy;
  operation.replaceWith(operation.create(builder));
}

/// Negations and phis have no policy. They join their operand's region, so that a sum can be
/// regrouped through a sign and around a loop.
void addCopies(Regions &regions) {
  for (size_t index = 0; index < regions.size(); ++index) {
    auto [value, region] = regions.begin()[index];
    if (value->getType()->isFloatingPointTy())
      for (User *user : value->users())
        if (isa<PHINode, UnaryOperator>(user))
          regions.insert({user, region});
  }
}

void insertEdges(Function &function, const Regions &regions) {
  SmallVector<Use *> crossings;
  for (Instruction &user : instructions(function))
    for (Use &use : user.operands())
      if (!isa<Constant>(use) && regions.lookup(&user) != regions.lookup(use))
        crossings.push_back(&use);

  DenseMap<std::pair<Value *, uint32_t>, Value *> edges;
  for (Use *use : crossings) {
    Value *value = use->get();
    uint32_t region = regions.lookup(use->getUser());
    Value *&edge = edges[{value, region}];
    if (!edge) {
      auto *definition = dyn_cast<Instruction>(value);
      BasicBlock::iterator place = definition ? *definition->getInsertionPointAfterDef()
                                              : function.getEntryBlock().getFirstInsertionPt();
      Type *type = value->getType();
      Function *callee =
          declarePure(*function.getParent(),
                      edgePrefix + Twine(type->getScalarSizeInBits()) + "." + Twine(region),
                      FunctionType::get(type, type, false));
      edge = CallInst::Create(callee, value, "", place);
    }
    use->set(edge);
  }
}

/// x/y and z/y become x·r and z·r.
void shareReciprocals(Function &function) {
  MapVector<Value *, SmallVector<Instruction *>> divisions;
  for (Instruction &division : instructions(function))
    if (division.getOpcode() == Instruction::FDiv && division.hasAllowReciprocal())
      divisions[division.getOperand(1)].push_back(&division);
  DominatorTree dominators(function);
  for (ArrayRef<Instruction *> group : make_second_range(divisions)) {
    if (group.size() < 2)
      continue;
    Instruction *first = group.front();
    for (Instruction *division : group)
      first = dominators.findNearestCommonDominator(first, division);
    Value *divisor = group.front()->getOperand(1);
    IRBuilder<> builder(first);
    Value *reciprocal = builder.CreateFDiv(ConstantFP::get(divisor->getType(), 1), divisor);
    for (Instruction *division : group) {
      builder.SetInsertPoint(division);
      division->replaceAllUsesWith(builder.CreateFMul(division->getOperand(0), reciprocal));
    }
  }
}

/// Asks the unroller to give each regroupable reduction several accumulators.
void markReductions(const LoopInfo &loops) {
  for (Loop *loop : loops.getLoopsInPreorder()) {
    if (!loop->isInnermost() || !loop->getLoopPreheader() || !loop->getLoopLatch() ||
        hasUnrollTransformation(loop) != TM_Unspecified)
      continue;
    bool hasReduction = any_of(loop->getHeader()->phis(), [&](PHINode &phi) {
      RecurrenceDescriptor reduction;
      return phi.getType()->isFloatingPointTy() &&
             RecurrenceDescriptor::isReductionPHI(&phi, loop, reduction) &&
             !reduction.hasExactFPMath();
    });
    if (!hasReduction)
      continue;
    addStringMetadataToLoop(loop, "llvm.loop.unroll.count", reductionAccumulators);
    // Without a follow-up the loop is marked as finished, and the port would not unroll it further.
    LLVMContext &context = loop->getHeader()->getContext();
    MDNode *followUp = MDNode::get(context, MDString::get(context, LLVMLoopUnrollFollowupUnrolled));
    loop->setLoopID(makePostTransformationMetadata(context, loop->getLoopID(), {}, followUp));
  }
}

/// LLVM 22 joins the accumulators of `count -= x` by subtracting them, which is wrong.
bool subtractsFromInteger(Loop *loop) {
  return loop->getLoopPreheader() && loop->getLoopLatch() &&
         any_of(loop->getHeader()->phis(), [&](PHINode &phi) {
           RecurrenceDescriptor reduction;
           return RecurrenceDescriptor::isReductionPHI(&phi, loop, reduction) &&
                  is_contained({RecurKind::Sub, RecurKind::AddChainWithSubs},
                               reduction.getRecurrenceKind());
         });
}

void splitReductions(Function &function, FunctionAnalysisManager &analyses) {
  // The unroller would do this itself, and only then see the reductions.
  FunctionPassManager simplify;
  simplify.addPass(LoopSimplifyPass());
  simplify.run(function, analyses);
  const LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
  if (any_of(loops.getLoopsInPreorder(), subtractsFromInteger))
    return;
  markReductions(loops);
  // The unroller has no other switch for this, and must not do it anywhere else.
  cl::Option &splits = *cl::getRegisteredOptions().at("unroll-add-parallel-reductions");
  splits.addOccurrence(0, splits.ArgStr, "true");
  FunctionPassManager split;
  split.addPass(LoopUnrollPass(LoopUnrollOptions(3, /*OnlyWhenForced=*/true)));
  split.run(function, analyses);
  splits.reset();
}

void optimize(Function &function, FunctionAnalysisManager &analyses) {
  analyses.invalidate(function, PreservedAnalyses::none());
  FunctionPassManager regroup;
  regroup.addPass(InstCombinePass());
  regroup.addPass(ReassociatePass());
  regroup.addPass(InstCombinePass());
  regroup.addPass(EarlyCSEPass());
  regroup.addPass(createFunctionToLoopPassAdaptor(LICMPass(LICMOptions()), true));
  regroup.run(function, analyses);

  splitReductions(function, analyses);
  shareReciprocals(function);
}

void removeEdgesAndFlags(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    if (isa<FPMathOperator>(instruction))
      instruction.copyFastMathFlags(FastMathFlags());
    auto *call = dyn_cast<CallInst>(&instruction);
    if (!call || !call->getCalledOperand()->getName().starts_with(edgePrefix))
      continue;
    // A broken assumption gives some value, but always a value.
    Value *value = call->getArgOperand(0);
    if (isa<UndefValue>(value))
      value = Constant::getNullValue(value->getType());
    call->replaceAllUsesWith(value);
    call->eraseFromParent();
  }
  for (Instruction &instruction : instructions(function))
    for (Use &use : instruction.operands())
      if (isa<PoisonValue>(use) && use->getType()->isFloatingPointTy())
        use.set(ConstantFP::getZero(use->getType()));
}

} // namespace

void exploitRelaxations(Function &function, FunctionAnalysisManager &analyses,
                        const Decisions &decisions) {
  while (std::optional<Policy> round = chooseRound(function)) {
    // With -G the variables are still in memory, which would hide one operation from the next.
    analyses.invalidate(function, PreservedAnalyses::none());
    SROAPass(SROAOptions::PreserveCFG).run(function, analyses);
    Regions regions = giveFlags(function, *round, decisions);
    addCopies(regions);
    insertEdges(function, regions);
    optimize(function, analyses);
    removeEdgesAndFlags(function);
    forEachOperation(function, [&](const Operation &operation) {
      if (!operation.isTagged())
        setPolicy(operation, *round);
    });
  }
  forEachOperation(function, [](const Operation &operation) {
    if (isRelaxed(operation))
      setPolicy(operation, operation.policy.withoutRelaxations());
  });
}

} // namespace xvcc

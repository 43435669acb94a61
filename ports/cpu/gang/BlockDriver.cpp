// Without barriers, the gang's code is the body of a loop over the block's rows. With them:
//
//   do
//     for (frame : frames)
//       waits |= turn(frame);
//   while (waits);
#include "ports/cpu/gang/BlockDriver.h"

#include "ports/cpu/Operations.h"
#include "ports/cpu/gang/GangBuilder.h"
#include "ports/cpu/gang/Turns.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

class BlockDriver : private IRBuilder<> {
public:
  BlockDriver(Function &driver, unsigned width, Grouping grouping, Axes twins)
      : IRBuilder<>(BasicBlock::Create(driver.getContext(), "", &driver)), driver(driver),
        width(width) {
    for (unsigned axis = 0; axis < size.size(); ++axis)
      size[axis] = twins[axis]
                       ? static_cast<Value *>(getInt32(1))
                       : loadBlockField(*this, offsetof(Block, size) + axis * sizeof(uint32_t),
                                        getInt32Ty());
    if (grouping == Grouping::Columns)
      std::swap(size[0], size[1]);
    if (grouping == Grouping::Ranks)
      size = {CreateMul(size[0], CreateMul(size[1], size[2])), getInt32(1), getInt32(1)};
  }

  void runToEnd(Function &gang) {
    forEachGang([&](ArrayRef<Value *> place) { callBody(gang, place); });
    finish();
  }

  void takeTurns(const Turns &turns) {
    Value *waits = CreateAlloca(getInt1Ty());
    Value *tally = CreateAlloca(getInt32Ty());
    Value *started = CreateAlloca(getInt32Ty());
    Value *gangsPerRow = CreateUDiv(CreateAdd(size[0], getInt32(width - 1)), getInt32(width));
    Value *count = CreateMul(gangsPerRow, CreateMul(size[1], size[2]));
    Value *frames = allocate(turns.frame, count);
    Value *locals = allocate(turns.locals, count);

    CreateStore(getInt32(0), started);
    forEachGang([&](ArrayRef<Value *> place) {
      Value *index = CreateLoad(getInt32Ty(), started);
      Value *frame = element(turns.frame, frames, index);
      CreateStore(getInt32(0), frame);
      for (auto [word, value] : enumerate(place))
        CreateStore(value, CreateConstInBoundsGEP1_64(getInt32Ty(), frame, word + 1));
      CreateStore(CreateAdd(index, getInt32(1)), started);
    });

    CreateStore(getInt32(0), tally);
    repeat([&] {
      Value *lastTally = CreateLoad(getInt32Ty(), tally);
      CreateStore(getInt32(0), tally);
      CreateStore(getFalse(), waits);
      auto frameOf = [&](Value *index) { return element(turns.frame, frames, index); };
      auto turn = [&](Value *index) {
        return callBody(*turns.function,
                        {frameOf(index), element(turns.locals, locals, index), lastTally, tally});
      };
      if (turns.hasBarriers && turns.hasPauses)
        runUntilNonePauses(count, frameOf, turn, waits);
      else
        countTo(count, 1, [&](Value *index) { raise(waits, turn(index)); });
      return CreateLoad(getInt1Ty(), waits);
    });
    finish();
  }

private:
  using OfGang = function_ref<Value *(Value *)>;

  void raise(Value *flag, Value *condition) {
    CreateStore(CreateOr(CreateLoad(getInt1Ty(), flag), condition), flag);
  }

  /// A gang that has come to a barrier gets no turn until the others have too.
  void runUntilNonePauses(Value *count, OfGang frameOf, OfGang turn, Value *waits) {
    IRBuilder<> atEntry(&driver.getEntryBlock(), driver.getEntryBlock().begin());
    Value *pauses = atEntry.CreateAlloca(getInt1Ty());
    auto isPaused = [&](Value *index) {
      return CreateIsNeg(CreateLoad(getInt32Ty(), frameOf(index)));
    };
    CreateStore(getFalse(), pauses);
    repeat([&] {
      Value *isFirstPass = CreateNot(CreateLoad(getInt1Ty(), pauses));
      CreateStore(getFalse(), pauses);
      countTo(count, 1, [&](Value *index) {
        BasicBlock *runs = BasicBlock::Create(getContext(), "", &driver);
        BasicBlock *after = BasicBlock::Create(getContext(), "", &driver);
        CreateCondBr(CreateOr(isFirstPass, isPaused(index)), runs, after);
        SetInsertPoint(runs);
        Value *stopped = turn(index);
        Value *paused = isPaused(index);
        raise(pauses, paused);
        raise(waits, CreateAnd(stopped, CreateNot(paused)));
        CreateBr(after);
        SetInsertPoint(after);
      });
      return CreateLoad(getInt1Ty(), pauses);
    });
  }

  Value *allocate(const PerGangMemory &memory, Value *count) {
    AllocaInst *all = CreateAlloca(ArrayType::get(getInt8Ty(), memory.stride()), count);
    all->setAlignment(memory.alignment);
    return all;
  }

  Value *element(const PerGangMemory &memory, Value *all, Value *index) {
    return CreateInBoundsGEP(ArrayType::get(getInt8Ty(), memory.stride()), all,
                             CreateZExt(index, getInt64Ty()));
  }

  void repeat(function_ref<Value *()> emitRound) {
    BasicBlock *top = BasicBlock::Create(getContext(), "", &driver);
    CreateBr(top);
    SetInsertPoint(top);
    Value *goesOn = emitRound();
    BasicBlock *after = BasicBlock::Create(getContext(), "", &driver);
    CreateCondBr(goesOn, top, after);
    SetInsertPoint(after);
  }

  /// From 0, and at least once.
  void countTo(Value *end, unsigned step, function_ref<void(Value *)> emitBody) {
    BasicBlock *before = GetInsertBlock();
    repeat([&] {
      PHINode *index = CreatePHI(getInt32Ty(), 2);
      emitBody(index);
      Value *next = CreateAdd(index, getInt32(step), "", /*HasNUW=*/true, /*HasNSW=*/true);
      index->addIncoming(getInt32(0), before);
      index->addIncoming(next, GetInsertBlock());
      return CreateICmpULT(next, end);
    });
  }

  /// Calls `visit` with each gang's arguments from `FirstX` on.
  void forEachGang(function_ref<void(ArrayRef<Value *>)> visit) {
    countTo(size[2], 1, [&](Value *z) {
      countTo(size[1], 1, [&](Value *y) {
        Value *row = CreateMul(CreateAdd(CreateMul(z, size[1]), y), size[0]);
        countTo(size[0], width, [&](Value *x) {
          Value *count =
              CreateBinaryIntrinsic(Intrinsic::umin, CreateSub(size[0], x), getInt32(width));
          Value *lanes = CreateNot(CreateShl(getInt64(-1), CreateZExt(count, getInt64Ty())));
          visit({x, y, z, CreateAdd(row, x), CreateTrunc(lanes, getIntNTy(width))});
        });
      });
    });
  }

  Value *callBody(Function &body, ArrayRef<Value *> rest) {
    SmallVector<Value *> arguments = {driver.getArg(0), driver.getArg(1)};
    append_range(arguments, rest);
    bodyCall = CreateCall(&body, arguments);
    return bodyCall;
  }

  // A call with no line of its own leaves the body's lines as they are.
  void finish() {
    CreateRetVoid();
    Function *body = bodyCall->getCalledFunction();
    InlineFunctionInfo information;
    InlineFunction(*bodyCall, information, /*MergeAttributes=*/false, nullptr,
                   /*InsertLifetime=*/false);
    driver.setSubprogram(body->getSubprogram());
    body->eraseFromParent();
  }

  Function &driver;
  unsigned width;
  std::array<Value *, 3> size = {};
  CallInst *bodyCall = nullptr;
};

Function *declareDriver(Function &gang, const Twine &name) {
  LLVMContext &context = gang.getContext();
  auto *type = FunctionType::get(gang.getReturnType(),
                                 gang.getFunctionType()->params().take_front(FirstX), false);
  Function *driver = Function::Create(type, Function::ExternalLinkage, name, gang.getParent());
  driver->addFnAttrs(AttrBuilder(context, gang.getAttributes().getFnAttrs()));
  driver->addParamAttrs(1, AttrBuilder(context, gang.getAttributes().getParamAttrs(1)));
  return driver;
}

Function *createDriver(Kernel &kernel, Function &gang, StringRef suffix, Grouping grouping,
                       Axes twins) {
  Function *function = declareDriver(gang, kernel.name + suffix);
  BlockDriver driver(*function, gang.getArg(Lanes)->getType()->getIntegerBitWidth(), grouping,
                     twins);
  if (none_of(make_pointer_range(instructions(gang)), endsTurn)) {
    driver.runToEnd(gang);
    return function;
  }
  Turns turns = splitIntoTurns(gang);
  gang.eraseFromParent();
  // A gang may have a single thread.
  kernel.gangFrameBytes =
      std::max(kernel.gangFrameBytes, turns.frame.stride() + turns.locals.stride());
  driver.takeTurns(turns);
  return function;
}

} // namespace

void createBlockDriver(Kernel &kernel, const Gangs &gangs) {
  if (!gangs.forLongRows && !gangs.forShortRows) {
    kernel.runGangs = createDriver(kernel, *gangs.usual, ".gangs", gangs.grouping, gangs.twins);
    return;
  }
  kernel.runGangs = declareDriver(*gangs.usual, kernel.name + ".gangs");
  IRBuilder<> builder(BasicBlock::Create(gangs.usual->getContext(), "", kernel.runGangs));
  auto size = [&](unsigned axis) {
    return loadBlockField(builder, offsetof(Block, size) + axis * sizeof(uint32_t),
                          builder.getInt32Ty());
  };
  Value *row = size(gangs.grouping == Grouping::Columns ? 1 : 0);
  Value *fillsWarps = builder.CreateIsNull(builder.CreateURem(row, builder.getInt32(warpSize)));
  Value *driver = createDriver(kernel, *gangs.usual, ".usual", gangs.grouping, gangs.twins);
  if (gangs.forLongRows) {
    driver = builder.CreateSelect(
        fillsWarps, createDriver(kernel, *gangs.forLongRows, ".wide", gangs.grouping, gangs.twins),
        driver);
  } else {
    Value *isOneRow =
        builder.CreateICmpEQ(builder.CreateMul(size(1), size(2)), builder.getInt32(1));
    driver = builder.CreateSelect(
        builder.CreateOr(fillsWarps, isOneRow), driver,
        createDriver(kernel, *gangs.forShortRows, ".ranks", Grouping::Ranks, {}));
  }
  builder.CreateCall(kernel.runGangs->getFunctionType(), driver,
                     {kernel.runGangs->getArg(0), kernel.runGangs->getArg(1)});
  builder.CreateRetVoid();
}

} // namespace xvcc::cpu

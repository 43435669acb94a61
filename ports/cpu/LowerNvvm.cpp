//   %v = call i32 @llvm.nvvm.shfl.sync.bfly.i32(%mask, %x, 1, 31)
// becomes
//   %v = call i32 @xvcc.cpu.warp(Shuffle, %mask, %x, xor(%lane, 1))
#include "ports/cpu/LowerNvvm.h"

#include "ports/common/TileProducts.h"
#include "ports/common/Unsupported.h"
#include "ports/common/WarpOperations.h"
#include "ports/cpu/Operations.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

constexpr StringLiteral constantSection = "xvcc_constant";
constexpr unsigned constantAddressSpace = 4;

/// Lowers one call, by the parts of its name. Each method returns null for a name it doesn't know.
class CallLowering : private IRBuilder<> {
public:
  CallLowering(CallInst &call, unsigned site) : IRBuilder<>(&call), call(call), site(site) {}

  Value *lower(StringRef name) {
    if (name.consume_front("read.ptx.sreg."))
      return specialRegister(name);
    if (name.consume_front("barrier.cta."))
      return barrier(name);
    if (name.consume_front("shfl.sync."))
      return shuffle(name);
    if (name.consume_front("vote."))
      return vote(name);
    if (name.consume_front("redux.sync."))
      return reduction(name);
    if (name.consume_front("isspacep."))
      return isInSpace(name);
    if (name.starts_with("match."))
      return match(name);
    if (name == "bar.warp.sync")
      return ballot(getTrue());
    if (name == "activemask")
      return warp(WarpOperation::ActiveMask, getInt32(0), getInt32(0), getInt32(site));
    if (name == "membar.cta")
      return CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
    if (name == "membar.gl" || name == "membar.sys")
      return CreateFence(AtomicOrdering::SequentiallyConsistent);
    // PTX lets a sleep be as short as it likes.
    if (name == "nanosleep")
      return create(*this, Operation::Yield);
    if (name == "exit")
      return create(*this, Operation::ExitThread);
    return nullptr;
  }

private:
  Value *argument(unsigned index) const { return call.getArgOperand(index); }
  Value *rank() { return create(*this, Operation::Thread, {getInt32(rankAxis)}); }
  Value *lane() {
    CallInst *lane = create(*this, Operation::Thread, {getInt32(laneAxis)});
    lane->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, warpSize)));
    return lane;
  }

  Value *field(size_t offset, uint32_t least = 0, uint32_t most = INT32_MAX) {
    LoadInst *load = loadBlockField(*this, offset, getInt32Ty());
    load->setMetadata(LLVMContext::MD_range,
                      MDBuilder(getContext()).createRange(APInt(32, least), APInt(32, most + 1)));
    return load;
  }

  Value *coordinate(StringRef name, unsigned axis) {
    size_t element = axis * sizeof(uint32_t);
    uint32_t maxGridSize = axis == 0 ? INT32_MAX : UINT16_MAX;
    if (name == "tid")
      return create(*this, Operation::Thread, {getInt32(axis)});
    if (name == "ntid")
      return field(offsetof(Block, size) + element, 1, 1024);
    if (name == "ctaid")
      return field(offsetof(Block, index) + element, 0, maxGridSize - 1);
    if (name == "nctaid")
      return field(offsetof(Block, gridSize) + element, 1, maxGridSize);
    return nullptr;
  }

  Value *laneMask(StringRef relation) {
    Value *own = CreateShl(getInt32(1), lane());
    Value *below = CreateSub(own, getInt32(1));
    Value *upToOwn = CreateOr(below, own);
    return StringSwitch<Value *>(relation)
        .Case("eq", own)
        .Case("lt", below)
        .Case("le", upToOwn)
        .Case("ge", CreateNot(below))
        .Default(CreateNot(upToOwn));
  }

  Value *specialRegister(StringRef name) {
    if (auto [vector, axis] = name.split('.'); is_contained({"x", "y", "z"}, axis))
      return coordinate(vector, axis[0] - 'x');
    if (name.consume_front("lanemask."))
      return laneMask(name);
    if (name == "laneid")
      return lane();
    if (name == "warpid")
      return CreateUDiv(rank(), getInt32(warpSize));
    if (name == "warpsize" || name == "nwarpid")
      return getInt32(warpSize);
    if (name == "smid")
      return field(offsetof(Block, worker));
    if (name == "nsmid")
      return field(offsetof(Block, workerCount));
    if (name == "dynamic_smem_size")
      return field(offsetof(Block, dynamicSharedBytes));
    if (name.starts_with("clock"))
      return CreateTrunc(CreateIntrinsic(Intrinsic::readcyclecounter, {}), call.getType());
    if (name.starts_with("globaltimer"))
      return CreateTrunc(create(*this, Operation::Nanoseconds), call.getType());
    return nullptr;
  }

  Value *barrier(StringRef name) {
    bool reduces = name.consume_front("red.");
    Value *count = name.ends_with(".count") ? argument(1) : getInt32(0);
    Value *vote = reduces ? CreateZExt(argument(call.arg_size() - 1), getInt32Ty()) : getInt32(0);
    Value *tally = create(*this, Operation::Barrier,
                          {argument(0), count, getInt32(!name.starts_with("arrive")), vote});
    if (!reduces)
      return tally;
    Value *votes = CreateAnd(tally, (1U << arrivalShift) - 1);
    if (name.starts_with("and"))
      return CreateICmpEQ(votes, CreateLShr(tally, arrivalShift));
    return name.starts_with("or") ? CreateIsNotNull(votes) : votes;
  }

  Value *warp(WarpOperation operation, Value *mask, Value *value, Value *operand) {
    return create(*this, Operation::Warp,
                  {getInt32(static_cast<uint32_t>(operation)), mask,
                   CreateZExt(value, getInt64Ty()), operand});
  }

  Value *ballot(Value *predicate) {
    return warp(WarpOperation::Ballot, argument(0), predicate, getInt32(0));
  }

  Value *pair(Value *first, Value *second) {
    return CreateInsertValue(CreateInsertValue(PoisonValue::get(call.getType()), first, 0), second,
                             1);
  }

  Value *shuffle(StringRef name) {
    auto [source, inRange] =
        createShuffleSource(*this, name.split('.').first, lane(), argument(2), argument(3));
    Value *result =
        warp(WarpOperation::Shuffle, argument(0), CreateBitCast(argument(1), getInt32Ty()), source);
    result = CreateBitCast(result, argument(1)->getType());
    return name.ends_with("p") ? pair(result, inRange) : result;
  }

  Value *vote(StringRef name) {
    if (name == "ballot.sync")
      return ballot(argument(1));
    if (name == "any.sync")
      return CreateIsNotNull(ballot(argument(1)));
    if (name == "all.sync")
      return CreateIsNull(ballot(CreateNot(argument(1))));
    if (name != "uni.sync")
      return nullptr;
    Value *noneTrue = CreateIsNull(ballot(argument(1)));
    return CreateOr(noneTrue, CreateIsNull(ballot(CreateNot(argument(1)))));
  }

  Value *match(StringRef name) {
    Value *alike = warp(WarpOperation::Match, argument(0), argument(1), getInt32(0));
    if (name.starts_with("match.any"))
      return alike;
    Value *all = CreateICmpEQ(alike, ballot(getTrue()));
    return pair(CreateSelect(all, argument(0), getInt32(0)), all);
  }

  Value *reduction(StringRef name) {
    auto operation = StringSwitch<std::optional<WarpOperation>>(name)
                         .Case("add", WarpOperation::Add)
                         .Case("min", WarpOperation::SignedMinimum)
                         .Case("max", WarpOperation::SignedMaximum)
                         .Case("umin", WarpOperation::UnsignedMinimum)
                         .Case("umax", WarpOperation::UnsignedMaximum)
                         .Case("and", WarpOperation::And)
                         .Case("or", WarpOperation::Or)
                         .Case("xor", WarpOperation::Xor)
                         .Default(std::nullopt);
    return operation ? warp(*operation, argument(1), argument(0), getInt32(0)) : nullptr;
  }

  Value *isBetween(Value *begin, Value *end) {
    return CreateAnd(CreateICmpUGE(argument(0), begin), CreateICmpULT(argument(0), end));
  }

  /// The linker defines these symbols at the ends of a section, if it has anything in it.
  Value *constantSectionEdge(StringRef edge) {
    GlobalVariable *symbol =
        call.getModule()->getOrInsertGlobal((edge + constantSection).str(), getInt8Ty());
    symbol->setLinkage(GlobalValue::ExternalWeakLinkage);
    symbol->setVisibility(GlobalValue::HiddenVisibility);
    return symbol;
  }

  Value *isInSpace(StringRef space) {
    if (space == "shared" || space == "shared.cluster") {
      Value *block = create(*this, Operation::Block);
      return isBetween(block, CreatePtrAdd(block, getInt64(sharedEnd)));
    }
    if (space == "local")
      return isBetween(loadBlockField(*this, offsetof(Block, localBegin), getPtrTy()),
                       loadBlockField(*this, offsetof(Block, localEnd), getPtrTy()));
    if (space == "const")
      return isBetween(constantSectionEdge("__start_"), constantSectionEdge("__stop_"));
    if (space == "global")
      return CreateNot(CreateOr({isInSpace("shared"), isInSpace("local"), isInSpace("const")}));
    return nullptr;
  }

  CallInst &call;
  unsigned site;
};

Value *multiplyTiles(IRBuilderBase &builder, const TileProduct &product) {
  Type *sums = product.c->getType();
  bool isDouble = product.format.element == TileElement::Double;
  Value *c = builder.CreateBitCast(product.c,
                                   FixedVectorType::get(builder.getInt32Ty(), isDouble ? 4 : 2));
  if (!isDouble)
    c = builder.CreateShuffleVector(c, {0, 1, PoisonMaskElem, PoisonMaskElem});
  Value *d = create(builder, Operation::Tiles,
                    {builder.getInt32(product.format.bits()), product.a, product.b, c});
  return builder.CreateBitCast(isDouble ? d : builder.CreateShuffleVector(d, {0, 1}), sums);
}

void lowerCall(CallInst &call, unsigned site) {
  Value *replacement = nullptr;
  IRBuilder<> builder(&call);
  StringRef name = call.getCalledFunction() ? call.getCalledFunction()->getName() : "";
  if (auto *assembly = dyn_cast<InlineAsm>(call.getCalledOperand())) {
    if (!assembly->getAsmString().empty() || !call.getType()->isVoidTy())
      return reportUnsupported(call, "inline PTX '" + assembly->getAsmString() +
                                         "' has no translation for the CPU");
    replacement =
        builder.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
  } else if (std::optional<TileProduct> product = tileProductOf(call)) {
    replacement = multiplyTiles(builder, *product);
  } else if (name == "llvm.trap" || name == "llvm.debugtrap") {
    replacement = create(builder, Operation::Trap);
  } else if (name.starts_with("llvm.va_start")) {
    return reportUnsupported(call, "a variadic device function has no translation for the CPU");
  } else if (name.consume_front("llvm.nvvm.")) {
    replacement = CallLowering(call, site).lower(name);
    if (!replacement)
      return reportUnsupported(call, "'llvm.nvvm." + name + "' has no translation for the CPU");
  } else {
    return;
  }
  if (!call.use_empty())
    call.replaceAllUsesWith(replacement);
  call.eraseFromParent();
}

void lowerLibraryFunctions(Module &module) {
  for (Function &function : make_early_inc_range(module)) {
    if (!function.isDeclaration() || function.isIntrinsic() ||
        function.getName().starts_with("xvcc."))
      continue;
    auto operation = StringSwitch<std::optional<Operation>>(function.getName())
                         .Case("vprintf", Operation::Print)
                         .Case("malloc", Operation::Allocate)
                         .Case("free", Operation::Release)
                         .Case("__assertfail", Operation::FailAssertion)
                         .Cases({"__cxa_pure_virtual", "__cxa_deleted_virtual"}, Operation::Trap)
                         .Default(std::nullopt);
    if (operation) {
      function.replaceAllUsesWith(declare(module, *operation));
      function.eraseFromParent();
      continue;
    }
    for (User *user : function.users())
      if (auto *call = dyn_cast<Instruction>(user))
        reportUnsupported(*call,
                          "device function '" + function.getName() + "' does not exist on the CPU");
  }
}

} // namespace

void lowerNvvm(Module &module) {
  lowerLibraryFunctions(module);
  for (GlobalVariable &variable : module.globals())
    if (variable.getAddressSpace() == constantAddressSpace && variable.isExternallyInitialized())
      variable.setSection(constantSection);
  unsigned site = 0;
  for (Function &function : make_early_inc_range(module))
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (auto *call = dyn_cast<CallInst>(&instruction))
        lowerCall(*call, ++site);
}

} // namespace xvcc::cpu

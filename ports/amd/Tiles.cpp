// Products of tiles. A matrix instruction wants its factors in other lanes than NVIDIA's, so they
// are permuted on the way in and out. It multiplies B by Aᵀ, which leaves each lane with elements
// of one row of D. Where there is no instruction for the type, each lane reads its rows and adds
// up.
#include "ports/amd/Passes.h"
#include "ports/common/TileProducts.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

using enum TileElement;
using Values = SmallVector<Value *, 8>;

/// One of 16 rows and 16 columns.
struct Instruction16 {
  Intrinsic::ID id;
  /// How many words of each part of a row it takes.
  unsigned words;
  /// Its lanes fall into this many groups, which share the four parts of a row.
  unsigned groups = 4;
};

std::optional<Instruction16> instructionFor(TileFormat format, const MCSubtargetInfo &card) {
  if (card.checkFeatures("+gfx11-insts")) {
    unsigned groups = card.checkFeatures("+gfx12-insts") ? 2 : 1;
    if (format.element == Half)
      return Instruction16{Intrinsic::amdgcn_wmma_f32_16x16x16_f16, 2, groups};
    if (format.element == Bfloat)
      return Instruction16{Intrinsic::amdgcn_wmma_f32_16x16x16_bf16, 2, groups};
    if (format.element == Byte)
      return Instruction16{Intrinsic::amdgcn_wmma_i32_16x16x16_iu8, 1, groups};
  }
  if (!card.checkFeatures("+mai-insts"))
    return std::nullopt;
  // Before gfx942, the instructions for 16-bit floats may flush denormals. That for floats doesn't.
  bool isRecent = card.checkFeatures("+gfx940-insts");
  if (isRecent && format.element == Half)
    return Instruction16{Intrinsic::amdgcn_mfma_f32_16x16x16f16, 2};
  if (isRecent && format.element == Bfloat)
    return Instruction16{Intrinsic::amdgcn_mfma_f32_16x16x16bf16_1k, 2};
  if (format.element <= Tf32)
    return Instruction16{Intrinsic::amdgcn_mfma_f32_16x16x4f32, 1};
  if (format.element == Double && card.checkFeatures("+gfx90a-insts"))
    return Instruction16{Intrinsic::amdgcn_mfma_f64_16x16x4f64, 2};
  if (format.element == Byte && format.isASigned && format.isBSigned)
    return isRecent ? Instruction16{Intrinsic::amdgcn_mfma_i32_16x16x32_i8, 2}
                    : Instruction16{Intrinsic::amdgcn_mfma_i32_16x16x16i8, 1};
  return std::nullopt;
}

class Lowering : private IRBuilder<> {
public:
  explicit Lowering(CallInst &call)
      : IRBuilder<>(&call), call(call), product(*tileProductOf(call)), format(product.format) {
    lane = CreateIntrinsic(Intrinsic::amdgcn_mbcnt_lo, {getInt32(~0U), getInt32(0)});
    lane = CreateIntrinsic(Intrinsic::amdgcn_mbcnt_hi, {getInt32(~0U), lane});
  }

  Value *lower(const std::optional<Instruction16> &instruction) {
    Value *sums = !instruction              ? byLanes(/*isRare=*/false)
                  : instruction->groups < 4 ? byInstruction(*instruction)
                                            : byInstructionInWholeWaves(*instruction);
    if (format.element == Double)
      return sums;
    if (format.isInteger())
      return CreateAdd(sums, product.c);
    Value *total = CreateFAdd(sums, product.c);
    // A sum of products of halves is zero or far from denormal, so this holds in flush mode too.
    if (format.element == Half)
      return CreateSelect(CreateFCmpOEQ(sums, Constant::getNullValue(sums->getType())), product.c,
                          total);
    return total;
  }

private:
  /// `count` bits of the lane's number, from bit `from` on, moved to bit `to`.
  Value *laneBits(unsigned from, unsigned count, unsigned to) {
    return CreateShl(CreateAnd(CreateLShr(lane, from), (1U << count) - 1), to);
  }

  Value *vectorOf(ArrayRef<Value *> elements) {
    Value *vector = PoisonValue::get(FixedVectorType::get(elements[0]->getType(), elements.size()));
    for (auto [index, element] : enumerate(elements))
      vector = CreateInsertElement(vector, element, index);
    return vector;
  }

  Value *readFrom(Value *source, Value *value) {
    unsigned count = value->getType()->getPrimitiveSizeInBits() / 32;
    Value *words = CreateBitCast(value, FixedVectorType::get(getInt32Ty(), count));
    Values read;
    for (uint64_t index = 0; index < count; ++index) {
      Value *word = CreateExtractElement(words, index);
      read.push_back(CreateIntrinsic(Intrinsic::amdgcn_ds_bpermute, {CreateShl(source, 2), word}));
    }
    return CreateBitCast(vectorOf(read), value->getType());
  }

  Value *readWord(Value *source, Value *factor, uint64_t word) {
    return word < format.words ? readFrom(source, CreateExtractElement(factor, word)) : getInt32(0);
  }

  /// The elements of a word, in the type of the sums.
  Values widened(Value *word, bool isSigned) {
    unsigned bits = format.elementBits();
    Values elements;
    for (unsigned shift = 0; shift < 32; shift += bits) {
      Value *element = CreateTrunc(CreateLShr(word, shift), getIntNTy(bits));
      if (format.element == Half)
        element = CreateFPExt(CreateBitCast(element, getHalfTy()), getFloatTy());
      else if (format.isInteger())
        element = CreateIntCast(element, getInt32Ty(), isSigned);
      else
        element =
            CreateBitCast(CreateShl(CreateZExt(element, getInt32Ty()), 32 - bits), getFloatTy());
      elements.push_back(element);
    }
    return elements;
  }

  Value *addPart(Value *sum, Value *ofA, Value *ofB) {
    if (format.element == Double) {
      Value *a = readFrom(ofA, CreateBitCast(product.a, getDoubleTy()));
      return CreateFMA(a, readFrom(ofB, CreateBitCast(product.b, getDoubleTy())), sum);
    }
    for (unsigned word = 0; word < format.words; ++word) {
      Value *a = readWord(ofA, product.a, word), *b = readWord(ofB, product.b, word);
      if (format.elementBits() == 1) {
        Value *bits = format.element == AndBit ? CreateAnd(a, b) : CreateXor(a, b);
        sum = CreateAdd(sum, CreateUnaryIntrinsic(Intrinsic::ctpop, bits));
        continue;
      }
      Values lefts = widened(a, format.isASigned), rights = widened(b, format.isBSigned);
      for (auto [left, right] : zip(lefts, rights))
        sum = format.isInteger() ? CreateAdd(sum, CreateMul(left, right))
                                 : CreateFMA(left, right, sum);
    }
    return sum;
  }

  /// Only doubles start from C, since they promise an order.
  Value *start() const {
    return format.element == Double ? product.c : Constant::getNullValue(product.c->getType());
  }

  Value *byLanes(bool isRare) {
    Instruction *after = &*GetInsertPoint();
    BasicBlock *before = GetInsertBlock();
    auto [inside, part] = SplitBlockAndInsertSimpleForLoop(getInt32(4), after->getIterator());
    BasicBlock *loop = inside->getParent();
    SetInsertPoint(loop, loop->begin());
    PHINode *sums = CreatePHI(product.c->getType(), 2);
    SetInsertPoint(inside);
    Value *ofA = CreateOr(CreateAnd(lane, ~3U), part);
    Value *ofB = CreateOr({laneBits(5, 1, 5), laneBits(0, 2, 3), part});
    Values next;
    for (uint64_t column : {0, 1}) {
      Value *source = CreateOr(ofB, 4 * column);
      next.push_back(addPart(CreateExtractElement(sums, column), ofA, source));
    }
    Value *result = vectorOf(next);
    sums->addIncoming(start(), before);
    sums->addIncoming(result, loop);
    if (isRare) {
      MDNode *keep =
          MDNode::get(getContext(), MDString::get(getContext(), "llvm.loop.unroll.disable"));
      loop->getTerminator()->setMetadata(
          LLVMContext::MD_loop, makePostTransformationMetadata(getContext(), nullptr, {}, {keep}));
    }
    SetInsertPoint(after);
    return result;
  }

  /// MFMA writes to lanes that are switched off too, and those may belong to another warp.
  Value *byInstructionInWholeWaves(const Instruction16 &instruction) {
    Value *active = CreateIntrinsic(getInt64Ty(), Intrinsic::amdgcn_ballot, {getTrue()});
    Instruction *whole = nullptr, *partial = nullptr;
    SplitBlockAndInsertIfThenElse(CreateICmpEQ(active, getInt64(~0ULL)), call.getIterator(), &whole,
                                  &partial, MDBuilder(getContext()).createLikelyBranchWeights());
    SetInsertPoint(whole);
    Value *usual = byInstruction(instruction);
    SetInsertPoint(partial);
    Value *rare = byLanes(/*isRare=*/true);
    SetInsertPoint(&call);
    PHINode *sums = CreatePHI(usual->getType(), 2);
    sums->addIncoming(usual, whole->getParent());
    sums->addIncoming(rare, partial->getParent());
    return sums;
  }

  /// Which lanes the instruction's lanes get their factors from, and so where its results lie.
  struct Places {
    Value *firstOfA, *firstOfB;
    /// Whether this lane's two results are its elements 2 and 3, and not 0 and 1.
    Value *hasLaterPair;
    Value *ofResults;
  };

  /// A wave of 64 lanes multiplies the tiles of two warps, and ignores the products across them.
  Places placesFor(unsigned groups) {
    if (groups == 4) {
      Value *part = laneBits(4, 2, 0);
      Value *rowOfB = format.element == Double
                          ? CreateOr({laneBits(3, 1, 5), laneBits(0, 2, 3), laneBits(2, 1, 2)})
                          : CreateOr({laneBits(1, 1, 5), laneBits(2, 2, 3), laneBits(0, 1, 2)});
      return {CreateOr({laneBits(0, 4, 2), part}), CreateOr(rowOfB, part), laneBits(3, 1, 0),
              CreateOr({laneBits(0, 2, 4), laneBits(2, 4, 0)})};
    }
    Value *part = groups == 2 ? laneBits(4, 1, 1) : getInt32(0);
    Value *rowOfB = groups == 2 ? CreateOr({laneBits(3, 1, 4), laneBits(0, 2, 2)})
                                : CreateOr({laneBits(0, 1, 4), laneBits(1, 2, 2)});
    return {CreateOr({laneBits(1, 3, 2), part}), CreateOr(rowOfB, part), laneBits(0, 1, 0),
            CreateOr({laneBits(1, 1, 4), laneBits(2, 3, 1), laneBits(0, 1, 0)})};
  }

  Value *gather(const Instruction16 &instruction, Value *factor, Value *first, unsigned word) {
    Values words;
    for (unsigned part = 0; part < 4 / instruction.groups; ++part)
      for (unsigned index = word; index < word + instruction.words; ++index)
        words.push_back(readWord(CreateOr(first, part), factor, index));
    return words.size() == 1 ? words[0] : vectorOf(words);
  }

  Value *step(const Instruction16 &instruction, Value *a, Value *b, Value *sums) {
    auto mfma = [&](Value *left, Value *right) {
      Type *type = Intrinsic::getType(getContext(), instruction.id)->getParamType(0);
      Value *none = getInt32(0);
      Value *factors[] = {CreateBitCast(right, type), CreateBitCast(left, type)};
      return sums =
                 CreateIntrinsic(instruction.id, {factors[0], factors[1], sums, none, none, none});
    };
    if (instruction.id == Intrinsic::amdgcn_mfma_f32_16x16x4f32) {
      Values lefts = widened(a, false), rights = widened(b, false);
      for (auto [left, right] : zip(lefts, rights))
        mfma(left, right);
      return sums;
    }
    if (instruction.groups == 4)
      return mfma(a, b);
    if (format.element == Byte)
      return CreateIntrinsic(
          sums->getType(), instruction.id,
          {getInt1(format.isBSigned), b, getInt1(format.isASigned), a, sums, getFalse()});
    Type *type = FixedVectorType::get(format.element == Half ? getHalfTy() : getInt16Ty(),
                                      16 / instruction.groups);
    return CreateIntrinsic(sums->getType(), instruction.id,
                           {CreateBitCast(b, type), CreateBitCast(a, type), sums});
  }

  Value *byInstruction(const Instruction16 &instruction) {
    Places places = placesFor(instruction.groups);
    Value *sums = format.element == Double ? readFrom(places.firstOfA, product.c) : start();
    constexpr int repeated[] = {0, 1, 0, 1, 0, 1, 0, 1};
    sums = CreateShuffleVector(sums, ArrayRef(repeated, instruction.groups == 4 ? 4 : 8));
    for (unsigned word = 0; word < format.words; word += instruction.words) {
      Value *a = gather(instruction, product.a, places.firstOfA, word);
      sums = step(instruction, a, gather(instruction, product.b, places.firstOfB, word), sums);
    }
    Value *earlier = CreateShuffleVector(sums, {0, 1}), *later = CreateShuffleVector(sums, {2, 3});
    return readFrom(places.ofResults,
                    CreateSelect(CreateIsNotNull(places.hasLaterPair), later, earlier));
  }

  CallInst &call;
  TileProduct product;
  TileFormat format;
  Value *lane;
};

/// A function that does nothing but `call`'s kind of product.
Function *functionFor(CallInst &call) {
  TileProduct product = *tileProductOf(call);
  Module &module = *call.getModule();
  // It runs in its caller's mode.
  Attribute mode = call.getFunction()->getFnAttribute("denormal-fp-math-f32");
  std::string name =
      "xvcc.multiply." + utostr(product.format.bits()) + mode.getValueAsString().str();
  if (Function *existing = module.getFunction(name))
    return existing;
  Type *sums = call.getType(), *words = product.a->getType();
  Function *function = Function::Create(FunctionType::get(sums, {words, words, sums}, false),
                                        GlobalValue::InternalLinkage, name, module);
  function->addFnAttrs(
      AttrBuilder(call.getContext(), call.getCalledFunction()->getAttributes().getFnAttrs()));
  function->addFnAttr(Attribute::NoInline);
  function->setDoesNotRecurse();
  if (mode.isValid())
    function->addFnAttr(mode);
  IRBuilder<> builder(BasicBlock::Create(call.getContext(), "", function));
  builder.CreateRet(createTileProduct(
      builder, {product.format, function->getArg(0), function->getArg(1), function->getArg(2)}));
  return function;
}

} // namespace

void shareTileProducts(Module &module) {
  // Each takes 50 instructions, and the code generator's time grows faster than their number.
  constexpr size_t mostInlineProducts = 256;
  MapVector<Function *, SmallVector<CallInst *>> callsIn;
  for (CallInst *call : callsOfTileProducts(module))
    callsIn[call->getFunction()].push_back(call);
  for (auto &[function, calls] : callsIn) {
    if (calls.size() <= mostInlineProducts)
      continue;
    // For each phi that is copied to an argument, SIFixSGPRCopies visits all of the function's
    // calls. An `xor` with zero stands in for that copy.
    IRBuilder<> builder(&*function->front().getFirstNonPHIOrDbgOrAlloca());
    Value *zero = hideFromBackEnd(builder, builder.getInt32(0));
    for (CallInst *call : calls) {
      builder.SetInsertPoint(call);
      SmallVector<Value *> operands;
      for (Value *operand : drop_begin(call->args())) {
        Value *zeros =
            builder.CreateVectorSplat(operand->getType()->getPrimitiveSizeInBits() / 32, zero);
        Value *words = builder.CreateXor(builder.CreateBitCast(operand, zeros->getType()), zeros);
        operands.push_back(builder.CreateBitCast(words, operand->getType()));
      }
      call->replaceAllUsesWith(builder.CreateCall(functionFor(*call), operands));
      call->eraseFromParent();
    }
  }
}

void meetForTileProducts(Module &module) {
  for (CallInst *call : callsOfTileProducts(module)) {
    IRBuilder<> builder(call);
    // A vote orders no memory, and nothing is left of one whose result is unused.
    builder.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync,
                            {builder.getInt32(~0U), builder.getTrue()});
  }
}

void lowerTileProducts(Module &module, const TargetMachine &machine) {
  for (CallInst *call : callsOfTileProducts(module)) {
    auto instruction = instructionFor(tileProductOf(*call)->format, *machine.getMCSubtargetInfo());
    call->replaceAllUsesWith(Lowering(*call).lower(instruction));
    call->eraseFromParent();
  }
}

} // namespace xvcc::amd

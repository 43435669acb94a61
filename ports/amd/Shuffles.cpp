// A shuffle with a constant pattern needs no address in each lane. Within a row of 16 lanes it is a
// DPP move, which the code generator folds into the instruction that uses the value.
//
//   shfl.sync.bfly(%mask, %x, 1, 31)     update.dpp(poison, %x, quad_perm:[1,0,3,2], ...)
//   shfl.sync.bfly(%mask, %x, 16, 31)    ds.swizzle(%x, swap 16)
#include "ports/amd/Passes.h"
#include "ports/amd/lanes/Library.h"
#include "ports/common/WarpOperations.h"

#include <llvm/IR/IntrinsicsAMDGPU.h>

#include <array>

using namespace llvm;

namespace xvcc::amd {
namespace {

constexpr unsigned warpSize = 32;

/// The lane that each lane reads.
using Pattern = std::array<unsigned, warpSize>;

bool follows(const Pattern &pattern, function_ref<unsigned(unsigned)> rule) {
  return all_of(seq(warpSize), [&](unsigned lane) { return pattern[lane] == rule(lane); });
}

std::optional<unsigned> dppControlFor(const Pattern &pattern, const Target &target) {
  constexpr unsigned rotateRowRight = 0x120, shareInRow = 0x150, flipInRow = 0x160;
  unsigned first = pattern[0];
  if (follows(pattern, [&](unsigned lane) { return (lane & ~3U) | pattern[lane % 4] % 4; }))
    return first | pattern[1] << 2 | pattern[2] << 4 | pattern[3] << 6;
  bool flips = first < 16 && follows(pattern, [&](unsigned lane) { return lane ^ first; });
  if (flips && first == 8)
    return rotateRowRight + 8;
  if (target.lanes != warpSize)
    return std::nullopt;
  if (flips)
    return flipInRow + first;
  if (first < 16 && follows(pattern, [&](unsigned lane) { return (lane & 16) | first; }))
    return shareInRow + first;
  return std::nullopt;
}

/// A swizzle keeps some bits of the lane's number, and then flips some.
std::optional<unsigned> swizzleFor(const Pattern &pattern) {
  unsigned flipped = pattern.front();
  unsigned kept = pattern.back() ^ flipped;
  if (follows(pattern, [&](unsigned lane) { return (lane & kept) ^ flipped; }))
    return kept | flipped << 10;
  return std::nullopt;
}

} // namespace

Value *createShuffle(IRBuilderBase &builder, CallInst &call, StringRef mode, const Target &target) {
  Type *word = builder.getInt32Ty();
  Value *value = call.getArgOperand(1);
  auto sourceOf = [&](Value *lane) {
    return createShuffleSource(builder, mode, lane, call.getArgOperand(2), call.getArgOperand(3))
        .lane;
  };
  if (isa<ConstantInt>(call.getArgOperand(2)) && isa<ConstantInt>(call.getArgOperand(3))) {
    Pattern pattern;
    for (unsigned lane : seq(warpSize))
      pattern[lane] = cast<ConstantInt>(sourceOf(builder.getInt32(lane)))->getZExtValue();
    // As in the general form, a lane that takes no part gives 0.
    if (std::optional<unsigned> control = dppControlFor(pattern, target))
      return builder.CreateIntrinsic(Intrinsic::amdgcn_update_dpp, {word},
                                     {PoisonValue::get(word), value, builder.getInt32(*control),
                                      builder.getInt32(0xf), builder.getInt32(0xf),
                                      builder.getTrue()});
    if (std::optional<unsigned> swizzle = swizzleFor(pattern))
      return builder.CreateIntrinsic(Intrinsic::amdgcn_ds_swizzle,
                                     {value, builder.getInt32(*swizzle)});
  }
  return callLibrary(builder, "read.lane", word,
                     {value, sourceOf(callLibrary(builder, "read.ptx.sreg.laneid", word, {}))});
}

} // namespace xvcc::amd

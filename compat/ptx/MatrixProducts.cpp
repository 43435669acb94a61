// `mma.sync`, with dense matrices.
#include "compat/ptx/Matrices.h"

using namespace llvm;

namespace xvcc::ptx {
namespace {

/// With halves, m8n8k4 is four products. The lanes of each differ in bits 0, 1 and 4, which this
/// class counts as a member's bits 0, 1 and 2.
class QuadPair {
public:
  explicit QuadPair(Emitter &e) : e(e), lane(e.callNvvm("read.ptx.sreg.laneid")) {}

  Value *member() const {
    return e.ir.CreateOr(e.ir.CreateAnd(lane, 3), e.ir.CreateAnd(e.ir.CreateLShr(lane, 2), 4));
  }

  /// Element `k` of a row of A or a column of B. A member holds one of those, or else a part of
  /// four.
  Value *element(ArrayRef<Value *> words, bool holdsOne, Value *line, unsigned k) const {
    Value *holder = holdsOne ? line : e.ir.CreateOr(e.ir.CreateAnd(line, 4), k);
    Value *source = e.ir.CreateOr({e.ir.CreateAnd(lane, 12), e.ir.CreateAnd(holder, 3),
                                   e.ir.CreateShl(e.ir.CreateAnd(holder, 4), 2)});
    Value *index = holdsOne ? e.ir.getInt32(k) : e.ir.CreateAnd(line, 3);
    Value *low = readFromLane(e, words[0], source);
    Value *high = readFromLane(e, words[1], source);
    Value *word = e.ir.CreateSelect(e.ir.CreateICmpULT(index, e.ir.getInt32(2)), low, high);
    word = e.ir.CreateLShr(word, e.ir.CreateShl(e.ir.CreateAnd(index, 1), 4));
    return e.callLibrary("__xvcc_half_to_float", e.ir.getFloatTy(),
                         {e.ir.CreateTrunc(word, e.ir.getInt16Ty())});
  }

private:
  Emitter &e;
  Value *lane;
};

void multiplyInQuadPairs(Emitter &e, StringRef sumType) {
  bool isAByRows = e.takeOne("row col") == "row";
  bool isBByColumns = e.takeOne("row col") == "col";
  Values a = readRegisters(e, 1, "f16", 2), b = readRegisters(e, 2, "f16", 2);
  Values sums = readSums(e, 3, sumType, 8);
  QuadPair pair(e);
  Value *member = pair.member();
  // For floats, bit 1 of the member and of the index change places.
  unsigned swapped = sumType == "f32" ? 2 : 0;
  for (auto [index, sum] : enumerate(sums)) {
    Value *row = e.ir.CreateOr(e.ir.CreateAnd(member, ~swapped), index & swapped);
    Value *column = e.ir.CreateOr(e.ir.CreateAnd(member, swapped), index & ~swapped);
    // As with ptxas, C takes the sum of all four products for floats, and of each pair for halves.
    unsigned count = sumType == "f32" ? 4 : 2;
    for (unsigned first = 0; first < 4; first += count) {
      Value *products = ConstantFP::getZero(sum->getType(), /*Negative=*/count == 2);
      for (unsigned k = first; k < first + count; ++k) {
        Value *left = pair.element(a, isAByRows, row, k);
        Value *right = pair.element(b, isBByColumns, column, k);
        products = e.callMath("__fmaf_rn", sum->getType(), {left, right, products});
      }
      sum = e.callMath("__fadd_rn", sum->getType(), {sum, products});
    }
  }
  writeSums(e, sumType, sums);
}

} // namespace

void multiplyAndAdd(Emitter &e) {
  e.takeOne("sync");
  e.take("aligned");
  StringRef shape = e.takeOne("m16n8k8 m16n8k4 m16n8k16 m16n8k32 m16n8k64 m16n8k128 m16n8k256 "
                              "m8n8k4 m8n8k16 m8n8k32 m8n8k128");
  StringRef resultType = e.takeOne(sumTypes);
  StringRef aType = e.takeOne(factorTypes);
  StringRef bType = e.takeOne(factorTypes);
  StringRef sumType = e.takeOne(sumTypes);
  Multiplication multiplication(e, aType, bType, sumType);
  unsigned tiles = shape.starts_with("m16") ? 2 : 1;
  unsigned slots = bitsOf(shape.rsplit('k').second) * bitsOf(aType) / (4 * registerBitsOf(aType));
  if (e.hasFailed() || resultType != sumType)
    return e.failAsUntranslatable();
  if (shape == "m8n8k4" && aType == "f16")
    return multiplyInQuadPairs(e, sumType);
  if (e.takeOne("row col") != "row" || e.takeOne("row col") != "col" || slots == 0)
    return e.failAsMalformed("has a shape or layout that its types don't have");

  Values a = readRegisters(e, 1, aType, tiles * slots), b = readRegisters(e, 2, bType, slots);
  Values sums = readSums(e, 3, sumType, 2 * tiles);
  for (size_t tile = 0; tile < tiles; ++tile) {
    Values rows;
    for (size_t slot = 0; slot < slots; ++slot)
      rows.push_back(a[slot * tiles + tile]);
    multiplication.addTo(&sums[2 * tile], rows, b);
  }
  writeSums(e, resultType, sums);
}

} // namespace xvcc::ptx

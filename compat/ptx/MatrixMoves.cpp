// `ldmatrix`, `stmatrix` and `movmatrix`. Lane 4g + t holds word t of row g of each matrix, and
// lane 8m + g names the place of that row of matrix m.
#include "compat/ptx/Instructions.h"
#include "compat/ptx/Matrices.h"

#include <llvm/Support/NVPTXAddrSpace.h>

using namespace llvm;

namespace xvcc::ptx {
namespace {

Value *transposed(Emitter &e, Value *word, Value *lane) {
  Value *upperRow =
      e.ir.CreateOr(e.ir.CreateShl(e.ir.CreateAnd(lane, 3), 3), e.ir.CreateLShr(lane, 3));
  Value *shift = e.ir.CreateShl(e.ir.CreateAnd(lane, 4), 2);
  Value *low = e.ir.CreateAnd(e.ir.CreateLShr(readFromLane(e, word, upperRow), shift), 0xffff);
  Value *high = e.ir.CreateLShr(readFromLane(e, word, e.ir.CreateOr(upperRow, 4)), shift);
  return e.ir.CreateOr(low, e.ir.CreateShl(high, 16));
}

Values placesOfWords(Emitter &e, size_t position, Value *lane) {
  PointerType *shared = e.ir.getPtrTy(NVPTXAS::ADDRESS_SPACE_SHARED);
  Value *row = addressAt(e, position, e.takeAny("shared shared::cta"));
  row = e.ir.CreatePtrToInt(e.ir.CreateAddrSpaceCast(row, shared), e.ir.getInt32Ty());
  Values places(bitsOf(e.takeOne("x1 x2 x4")));
  for (auto [matrix, place] : enumerate(places)) {
    Value *start = readFromLane(e, row, e.ir.CreateOr(e.ir.CreateLShr(lane, 2), 8 * matrix));
    requireAligned(e, e.ir.CreateIntToPtr(start, shared), 16);
    place = e.ir.CreateIntToPtr(e.ir.CreateAdd(start, e.ir.CreateShl(e.ir.CreateAnd(lane, 3), 2)),
                                shared);
  }
  return places;
}

} // namespace

void moveMatrices(Emitter &e) {
  for (StringRef modifier : {"sync", "m8n8", "b16"})
    e.takeOne(modifier);
  e.take("aligned");
  Value *lane = e.callNvvm("read.ptx.sreg.laneid");
  if (e.opcode == "movmatrix") {
    e.takeOne("trans");
    return e.write(transposed(e, e.read(1, u32), lane));
  }
  bool transposes = e.take("trans");
  Values places = placesOfWords(e, e.opcode == "ldmatrix" ? 1 : 0, lane);
  if (e.opcode == "stmatrix") {
    for (auto [place, word] : zip(places, readRegisters(e, 1, "b16", places.size())))
      e.ir.CreateStore(transposes ? transposed(e, word, lane) : word, place);
    return meetWarp(e);
  }
  Values words;
  for (Value *place : places)
    words.push_back(e.ir.CreateLoad(e.ir.getInt32Ty(), place));
  // No lane may go on to overwrite a row that another has yet to read.
  if (!transposes)
    meetWarp(e);
  for (Value *&word : words)
    word = transposes ? transposed(e, word, lane) : word;
  writeRegisters(e, words);
}

} // namespace xvcc::ptx

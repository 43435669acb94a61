// `wmma`. PTX leaves open which lane holds which element of a fragment, but programs count on it.
// These are the places that an H200 gives them.
#include "compat/ptx/Instructions.h"
#include "compat/ptx/Matrices.h"

using namespace llvm;

namespace xvcc::ptx {
namespace {

/// The product of a wide factor, which is laid out as `mma`'s A, and a narrow one like its B. For
/// m8n32k16 the wide one is B, and the product is the transposed D.
struct Shape {
  explicit Shape(Emitter &e) {
    StringRef name = e.takeOne("m16n16k16 m32n8k16 m8n32k16 m16n16k8 m8n8k4 m8n8k32 m8n8k128");
    unsigned m = bitsOf(name), n = bitsOf(name.split('n').second);
    k = bitsOf(name.split('k').second);
    isTransposed = n > m;
    wideTiles = std::max(m, n) / 8;
    narrowTiles = std::min(m, n) / 8;
  }

  unsigned k, wideTiles, narrowTiles;
  bool isTransposed;
};

/// A fragment has lines, eight to a tile. Those of a factor run along k.
struct Fragment {
  Fragment(Emitter &e, const Shape &shape, char name, StringRef type)
      : isSum(name > 'b'), isWide(isSum || (name == 'a') != shape.isTransposed),
        linesAreRows(isSum ? !shape.isTransposed : name == 'a'), bits(bitsOf(type)),
        tiles(isWide ? shape.wideTiles : shape.narrowTiles),
        length(isSum ? 8 * shape.narrowTiles : shape.k),
        perSlot(isSum ? 2 : registerBitsOf(type) / bits), slots(length / (4 * perSlot)),
        // Factors of halves always have eight, and repeat their contents.
        registerCount(
            !isSum && type == "f16" ? 8 : tiles * slots * perSlot * bits / registerBitsOf(type)) {
    if (slots == 0 || (!isSum && (slots > 2 || tiles * slots > 8)))
      e.failAsMalformed("has a shape that its type doesn't have");
  }

  /// Where a lane keeps its part of a tile's line. It has a slot for each `4 * perSlot` elements.
  unsigned indexOf(unsigned tile, unsigned slot) const {
    if (isSum)
      return slot * tiles + tile;
    return isWide && tiles > 1 ? (tile / 2 * slots + slot) * 2 + tile % 2 : tile * slots + slot;
  }

  Values lineOf(ArrayRef<Value *> registers, unsigned tile) const {
    Values line;
    for (unsigned slot = 0; slot < slots; ++slot)
      line.push_back(registers[indexOf(tile, slot)]);
    return line;
  }

  bool isSum, isWide, linesAreRows;
  unsigned bits, tiles, length, perSlot, slots, registerCount;
};

/// The addresses of the pieces of a lane's registers, in order. All have `pieceBits` bits.
Values placesOf(Emitter &e, const Fragment &fragment, size_t position, unsigned &pieceBits) {
  Value *start = addressAt(e, position, e.takeAny("global shared shared::cta"));
  bool isAlongLines = (e.takeOne("row col") == "row") == fragment.linesAreRows;
  if (fragment.bits < 8 && !isAlongLines)
    e.failAsMalformed("has a layout that its type doesn't have");
  unsigned perPiece = isAlongLines ? std::max(32 / fragment.bits, 1U) : 1;
  unsigned pieces = fragment.perSlot / perPiece;
  pieceBits = perPiece * fragment.bits;
  Value *stride = e.operandCount() > 2
                      ? e.ir.CreateZExt(e.read(2, u32), e.ir.getInt64Ty())
                      : e.ir.getInt64(isAlongLines ? fragment.length : 8 * fragment.tiles);
  // In bytes.
  stride = e.ir.CreateLShr(e.ir.CreateMul(stride, e.ir.getInt64(fragment.bits)), 3);
  Value *pieceBytes = e.ir.getInt64(pieceBits / 8);
  Value *lineStep = isAlongLines ? stride : pieceBytes;
  Value *pieceStep = isAlongLines ? pieceBytes : stride;
  auto advanced = [&](Value *from, Value *lines, Value *within) {
    Value *toLine = e.ir.CreatePtrAdd(from, e.ir.CreateMul(lines, lineStep));
    return e.ir.CreatePtrAdd(toLine, e.ir.CreateMul(within, pieceStep));
  };
  Value *lane = e.ir.CreateZExt(e.callNvvm("read.ptx.sreg.laneid"), e.ir.getInt64Ty());
  Value *line = e.ir.CreateLShr(lane, 2);
  start = advanced(start, line, e.ir.CreateMul(e.ir.CreateAnd(lane, 3), e.ir.getInt64(pieces)));

  Values places(size_t{fragment.tiles} * fragment.slots * pieces);
  for (uint64_t tile = 0; tile < fragment.tiles; ++tile)
    for (uint64_t slot = 0; slot < fragment.slots; ++slot)
      for (uint64_t piece = 0; piece < pieces; ++piece)
        places[fragment.indexOf(tile, slot) * pieces + piece] =
            advanced(start, e.ir.getInt64(8 * tile), e.ir.getInt64(4 * slot * pieces + piece));
  return places;
}

void transfer(Emitter &e, bool stores) {
  char name = e.takeOne(stores ? "d" : "a b c").front();
  StringRef type = e.takeOne(name > 'b' ? sumTypes : factorTypes);
  Fragment fragment(e, Shape(e), name, type);
  if (e.hasFailed())
    return;
  unsigned pieceBits = 0;
  Values places = placesOf(e, fragment, stores ? 0 : 1, pieceBits);
  if (e.hasFailed())
    return;
  IntegerType *piece = e.ir.getIntNTy(pieceBits), *whole = e.ir.getIntNTy(registerBitsOf(type));
  unsigned perRegister = whole->getBitWidth() / pieceBits;
  Values registers = stores ? readRegisters(e, 1, type, fragment.registerCount)
                            : Values(fragment.registerCount, ConstantInt::get(whole, 0));
  // The whole warp does this at once, so programs need no barrier before or after it.
  meetWarp(e);
  for (auto [index, place] : enumerate(places)) {
    Value *&held = registers[index / perRegister];
    uint64_t shift = index % perRegister * pieceBits;
    if (stores)
      e.ir.CreateStore(e.ir.CreateTrunc(e.ir.CreateLShr(held, shift), piece), place);
    else
      held = e.ir.CreateOr(
          e.ir.CreateShl(e.ir.CreateZExt(e.ir.CreateLoad(piece, place), whole), shift), held);
  }
  meetWarp(e);
  for (auto [index, held] : enumerate(registers))
    held = registers[index % (places.size() / perRegister)];
  if (!stores)
    writeRegisters(e, registers);
}

void multiply(Emitter &e) {
  Shape shape(e);
  e.takeOne("row col");
  e.takeOne("row col");
  // For halves, only the types of D and C are given.
  StringRef resultType = e.takeOne(sumTypes), aType = "f16", bType = "f16";
  if (StringRef given = e.takeAny("bf16 tf32 f64 s8 u8 s4 u4 b1"); !given.empty()) {
    aType = given;
    bType = e.takeOne(factorTypes);
  }
  StringRef sumType = e.takeOne(sumTypes);
  Multiplication multiplication(e, aType, bType, sumType);
  multiplication.actAsWmma(resultType);
  Fragment a(e, shape, 'a', aType), b(e, shape, 'b', bType), c(e, shape, 'c', sumType);
  if (resultType != sumType && (aType != "f16" || !is_contained({"f16", "f32"}, resultType)))
    e.failAsMalformed("has types that don't go together");
  if (e.hasFailed())
    return;

  Values wide = readRegisters(e, 1, aType, a.registerCount);
  Values narrow = readRegisters(e, 2, bType, b.registerCount);
  if (shape.isTransposed) {
    std::swap(a, b);
    std::swap(wide, narrow);
    multiplication.exchangeFactors();
  }
  Values sums = readSums(e, 3, sumType, 2 * a.tiles * b.tiles);
  for (unsigned row = 0; row < a.tiles; ++row)
    for (unsigned column = 0; column < b.tiles; ++column)
      multiplication.addTo(&sums[size_t{2} * c.indexOf(row, column)], a.lineOf(wide, row),
                           b.lineOf(narrow, column));
  writeSums(e, resultType, sums);
}

} // namespace

void operateOnFragment(Emitter &e) {
  e.takeOne("sync");
  e.take("aligned");
  StringRef action = e.takeOne("load store mma");
  if (action == "mma")
    multiply(e);
  else
    transfer(e, action == "store");
}

} // namespace xvcc::ptx

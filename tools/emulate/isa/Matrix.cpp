// The matrix instructions, MFMA and WMMA: D = A * B + C, on matrices that are spread over all the
// lanes of a wave. They ignore EXEC, and always round to nearest.
#include "tools/emulate/isa/Families.h"
#include "tools/emulate/isa/Floats.h"
#include "tools/emulate/isa/Integers.h"
#include "tools/emulate/machine/Fault.h"

#include <algorithm>
#include <cmath>
#include <regex>

namespace xvcc::emulate {
namespace {

enum class Element { F64, F32, Xf32, F16, Bf16, I32, I8, U8, I4, U4 };

constexpr unsigned bitsOf(Element element) {
  constexpr unsigned bits[] = {64, 32, 32, 16, 16, 32, 8, 8, 4, 4};
  return bits[unsigned(element)];
}

// A place in an operand: a lane, and a bit of that lane's consecutive registers.
struct Place {
  uint16_t lane, bit;
};

// A double holds every element, and every product of narrow ones.
template <Element element> f64 valueAt(const Row *rows, Place place) {
  u32 word = rows[place.bit / 32][place.lane];
  u32 field = bitField(word, place.bit % 32, std::min(bitsOf(element), 32u));
  switch (element) {
  case Element::F64:
    return fromBits<f64>(word | u64(rows[place.bit / 32 + 1][place.lane]) << 32);
  case Element::F32:
    return fromBits<f32>(word);
  case Element::Xf32:
    return fromBits<f32>(word & 0xffffe000);
  case Element::F16:
    return fromBits<f16>(field);
  case Element::Bf16:
    return fromBits<f32>(field << 16);
  case Element::I32:
    return i32(word);
  case Element::I8:
  case Element::I4:
    return extractField<i32>(field, 0, bitsOf(element));
  case Element::U8:
  case Element::U4:
    return field;
  }
}

u32 roundToBfloat(f32 value) {
  u32 bits = toBits(value);
  return isNan(value) ? toBits(quieted(value)) >> 16 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

// One operand. Its values are listed block by block: A by columns, and the others by rows.
struct Matrix {
  template <Element type> void readAs(const Wave &wave, f64 *values) const {
    const Row *rows = &wave.vectors[firstRow];
    for (Place place : places)
      *values++ = valueAt<type>(rows, place);
  }

  void read(const Wave &wave, f64 *values) const {
    using enum Element;
    constexpr std::array readers = {
        &Matrix::readAs<F64>,  &Matrix::readAs<F32>, &Matrix::readAs<Xf32>, &Matrix::readAs<F16>,
        &Matrix::readAs<Bf16>, &Matrix::readAs<I32>, &Matrix::readAs<I8>,   &Matrix::readAs<U8>,
        &Matrix::readAs<I4>,   &Matrix::readAs<U4>};
    if (constant)
      std::fill_n(values, places.size(), *constant);
    else
      (this->*readers[unsigned(element)])(wave, values);
  }

  void write(Wave &wave, const f64 *values) const {
    for (Place place : places) {
      f64 value = *values++;
      u32 &word = wave.vectors[firstRow + place.bit / 32][place.lane];
      if (element == Element::F32) {
        word = toBits(f32(value));
      } else if (element == Element::I32) {
        word = i64(value);
      } else if (element == Element::F64) {
        word = toBits(value);
        wave.vectors[firstRow + place.bit / 32 + 1][place.lane] = toBits(value) >> 32;
      } else {
        u32 half = element == Element::F16 ? toBits(f16(f32(value))) : roundToBfloat(value);
        word = (word & ~(0xffffu << place.bit % 32)) | half << place.bit % 32;
      }
    }
  }

  void flush(f64 *values) const {
    f64 smallestNormal = element == Element::F16 ? 0x1p-14 : 0x1p-126;
    for (f64 &value : std::span(values, places.size()))
      value = std::abs(value) < smallestNormal ? std::copysign(0., value) : value;
  }

  Element element;
  unsigned firstRow;
  std::optional<f64> constant;
  std::vector<Place> places;
};

// Each of `blocks` products is size x depth times depth x size.
struct Shape {
  unsigned size, depth, blocks;
};

struct Product {
  template <typename Sum> void accumulate(const f64 *left, const f64 *right, f64 *sums) const {
    auto [size, depth, blocks] = shape;
    for (unsigned block = 0; block < blocks; ++block, left += size * depth, right += size * depth)
      for (unsigned row = 0; row < size; ++row, sums += size)
        for (unsigned column = 0; column < size; column += 4) {
          using Sums = Sum __attribute__((ext_vector_type(4)));
          using Values = f64 __attribute__((ext_vector_type(4)));
          auto &stored = *reinterpret_cast<Values *>(sums + column);
          Sums sum = __builtin_convertvector(stored, Sums);
          for (unsigned step = 0; step < depth; ++step) {
            Values factors = *reinterpret_cast<const Values *>(right + step * size + column);
            sum = __builtin_elementwise_fma(Sums(Sum(left[step * size + row])),
                                            __builtin_convertvector(factors, Sums), sum);
          }
          stored = __builtin_convertvector(sum, Values);
        }
  }

  void requireCopies(const Wave &wave, const Matrix &matrix, const char *name) const {
    for (const Row &row :
         std::span(&wave.vectors[matrix.firstRow], shape.depth * bitsOf(matrix.element) / 32))
      if (!std::equal(row.words, row.words + 16, row.words + 16))
        throw Fault(std::string("lanes 16 to 31 don't repeat lanes 0 to 15 of matrix ") + name);
  }

  void execute(Wave &wave) const {
    if (needsCopies) {
      requireCopies(wave, a, "A");
      requireCopies(wave, b, "B");
    }
    alignas(32) f64 left[512], right[512], sums[2048];
    a.read(wave, left);
    b.read(wave, right);
    c.read(wave, sums);
    if (flushes || (a.element == Element::F32 && wave.mode.flushesInputs(true))) {
      a.flush(left);
      b.flush(right);
    }
    if (flushes)
      c.flush(sums);
    // Floats are a chain of fused operations. Sums of narrower products are rounded once.
    if (a.element == Element::F32)
      accumulate<f32>(left, right, sums);
    else
      accumulate<f64>(left, right, sums);
    if (flushes)
      d.flush(sums);
    if (saturates)
      for (f64 &sum : std::span(sums, d.places.size()))
        sum = std::clamp(sum, -0x1p31, 0x1p31 - 1);
    d.write(wave, sums);
  }

  Shape shape;
  Matrix d, a, b, c;
  bool needsCopies = false, flushes = false, saturates = false;
};

// `locate(block, outer, inner)` gives the lane and the bit of an element.
template <typename Locate>
std::vector<Place> listPlaces(Shape shape, unsigned outerCount, Locate locate) {
  std::vector<Place> places;
  for (unsigned block = 0; block < shape.blocks; ++block)
    for (unsigned outer = 0; outer < outerCount; ++outer)
      for (unsigned inner = 0; inner < shape.size; ++inner) {
        auto [lane, bit] = locate(block, outer, inner);
        places.push_back({uint16_t(lane), uint16_t(bit)});
      }
  return places;
}

// A lane holds a run of one row of A, or of one column of B. RDNA4 interleaves the runs of 16-bit
// elements, but in both factors alike, which gives the same sums.
std::vector<Place> factorPlaces(Shape shape, Element element, unsigned lanes) {
  unsigned run = shape.depth * shape.size * shape.blocks / lanes;
  return listPlaces(shape, shape.depth, [&](unsigned block, unsigned step, unsigned line) {
    return std::pair(line + shape.size * (block + shape.blocks * (step / run)),
                     step % run * bitsOf(element));
  });
}

// A lane holds parts of one column. Groups of rows go round the lanes, and then on to the next
// registers.
std::vector<Place> sumPlaces(Shape shape, unsigned lanes, unsigned groupRows, unsigned stride,
                             unsigned firstBit = 0) {
  unsigned groupsAtOnce = lanes / shape.size;
  return listPlaces(shape, shape.size, [&](unsigned block, unsigned row, unsigned column) {
    // Doubles alone put their blocks side by side before their rows.
    unsigned group =
        stride == 64 ? row * shape.blocks + block : (block * shape.size + row) / groupRows;
    return std::pair(column + shape.size * (group % groupsAtOnce),
                     (group / groupsAtOnce * groupRows + row % groupRows) * stride + firstBit);
  });
}

Element parseElement(const std::string &name, bool isSigned = true) {
  using enum Element;
  const std::pair<std::string_view, Element> names[] = {{"f64", F64},
                                                        {"f32", F32},
                                                        {"xf32", Xf32},
                                                        {"f16", F16},
                                                        {"bf16", Bf16},
                                                        {"i32", I32},
                                                        {"i8", I8},
                                                        {"iu8", isSigned ? I8 : U8},
                                                        {"iu4", isSigned ? I4 : U4}};
  for (auto [known, element] : names)
    if (known == name)
      return element;
  throw Fault("the emulator does not implement matrices of " + name);
}

f64 constantValue(const Operand &operand, Element element) {
  if (operand.kind == Operand::Kind::Real && element == Element::Bf16)
    return fromBits<f32>(operand.bits(Type::F32) & 0xffff0000);
  u64 bits = operand.bits(element == Element::F64   ? Type::F64
                          : element == Element::F16 ? Type::F16
                                                    : Type::F32);
  return element == Element::F64    ? fromBits<f64>(bits)
         : element == Element::F32  ? fromBits<f32>(bits)
         : element == Element::F16  ? f64(fromBits<f16>(bits))
         : element == Element::Bf16 ? f64(fromBits<f32>(bits << 16))
                                    : f64(i32(bits));
}

Matrix matrixIn(const Operand &operand, Element element, std::vector<Place> places) {
  if (operand.kind != Operand::Kind::Vector)
    throw Fault("the emulator implements its matrices only in vector registers");
  return {element, operand.index, std::nullopt, std::move(places)};
}

} // namespace

Decoded decodeMatrix(Syntax &syntax) {
  // As in v_mfma_f32_16x16x16bf16_1k, v_mfma_f32_32x32x1_2b_f32 and v_wmma_i32_16x16x16_iu8.
  static const auto *pattern =
      new std::regex(R"(v_(mfma|wmma)_([a-z]+\d+)_(\d+)x\d+x(\d+)(?:_\d+b)?_?([a-z]+\d+)(?:_1k)?)");
  std::smatch words;
  if (!std::regex_match(syntax.mnemonic, words, *pattern))
    return nullptr;
  const std::vector<Operand> &operands = syntax.operands;
  bool isMfma = words[1] == "mfma", isRdna3 = !isMfma && !isRdna4(syntax.card);
  Element sum = parseElement(words[2]);
  unsigned sumBits = bitsOf(sum);
  Shape shape = {unsigned(std::stoi(words[3])), unsigned(std::stoi(words[4])), 1};
  if (isMfma)
    shape.blocks = operands[0].count * 32 * 64 / (sumBits * shape.size * shape.size);

  // RDNA3 gives a 16-bit sum a register of its own, and op_sel chooses the half.
  unsigned halves = isRdna3 && sumBits == 16 ? syntax.takeBits("op_sel") : 0;
  unsigned signs = !isMfma && sum == Element::I32 ? syntax.takeBits("neg_lo") : 3;
  if (halves & 3)
    throw Fault("the emulator implements op_sel only for the sums");
  std::vector<Place> sums = isMfma    ? sumPlaces(shape, 64, sumBits == 64 ? 1 : 4, sumBits)
                            : isRdna3 ? sumPlaces(shape, 32, 1, 32, halves ? 16 : 0)
                                      : sumPlaces(shape, 32, 8, sumBits);
  auto factor = [&](unsigned position, bool isSigned) {
    Element element = parseElement(words[5], isSigned);
    return matrixIn(operands[position], element,
                    factorPlaces(shape, element,
                                 isMfma    ? 64
                                 : isRdna3 ? 16
                                           : 32));
  };
  if (!isMfma && operands[0].count * 32 != 8 * (isRdna3 ? 32 : sumBits))
    throw Fault("the emulator implements WMMA only for waves of 32 lanes");

  const Operand &addend = operands[3];
  Product product = {shape, matrixIn(operands[0], sum, sums), factor(1, signs & 1),
                     factor(2, signs & 2),
                     addend.isRegister() ? matrixIn(addend, sum, sums)
                                         : Matrix{sum, 0, constantValue(addend, sum), sums}};
  product.needsCopies = isRdna3;
  product.flushes = syntax.card->emulation == Emulation::Cdna2 && bitsOf(product.a.element) == 16;
  product.saturates = sum == Element::I32 && syntax.takeFlag("clamp");
  return makeInstruction([product = std::move(product)](Wave &wave) { product.execute(wave); });
}

} // namespace xvcc::emulate

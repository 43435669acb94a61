// The tensor cores of the CPU: a row of D is one vector. This file is built for x86-64-v3.
#include "ports/cpu/executor/TileProducts.h"

#include "ports/cpu/executor/WarpOperations.h"

#include <cmath>
#include <cstring>
#include <immintrin.h>

namespace xvcc::cpu {
namespace {

constexpr unsigned side = 8;

using Words = std::array<uint32_t, warpSize>;
using Integers = int32_t __attribute__((vector_size(32)));
using Floats = float __attribute__((vector_size(32)));

template <class Vector> Vector load(const void *from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

/// Part t of each of a factor's eight rows.
Integers partOfRows(const Words &words, int part) {
  const Integers places = {0, 4, 8, 12, 16, 20, 24, 28};
  Integers parts;
  for (unsigned row = 0; row < side; ++row)
    parts[row] = static_cast<int32_t>(words[places[row] + part]);
  return parts;
}

template <TileElement element> auto decode(Integers words, unsigned index, bool isSigned) {
  constexpr unsigned bits = TileFormat{element, 1}.elementBits();
  Integers high = words << (32 - bits * (index + 1));
  if constexpr (element == TileElement::Half) {
    auto halves = __m256i(high >> 16);
    return Floats(_mm256_cvtph_ps(
        _mm_packs_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1))));
  } else if constexpr (element == TileElement::Bfloat || element == TileElement::Tf32) {
    return Floats(high & -(1 << (32 - bits)));
  } else {
    return high >> (32 - bits) & (isSigned ? -1 : (1 << bits) - 1);
  }
}

template <TileElement element> void multiply(TileFormat format, TileRegisters &registers) {
  using Row = decltype(decode<element>({}, 0, false));
  constexpr unsigned perWord = 32 / TileFormat{element, 1}.elementBits();
  Row sums[side] = {};
  for (unsigned word = 0; word < format.words; ++word) {
    // By the index in a word, and then by lane.
    Row a[perWord][warpSize / side];
    for (unsigned index = 0; index < perWord; ++index)
      for (size_t lane = 0; lane < warpSize; lane += side)
        a[index][lane / side] =
            decode<element>(load<Integers>(&registers.a[word][lane]), index, format.isASigned);
    for (int part = 0; part < 4; ++part) {
      Integers words = partOfRows(registers.b[word], part);
      for (unsigned index = 0; index < perWord; ++index) {
        Row b = decode<element>(words, index, format.isBSigned);
#pragma GCC unroll 8
        for (unsigned row = 0; row < side; ++row) {
          auto left = a[index][row / 2][row % 2 * 4 + part];
          if constexpr (element == TileElement::XorBit)
            sums[row] += left ^ b;
          else
            sums[row] += left * b;
        }
      }
    }
  }
  // Eight lanes hold the even or the odd columns of two rows.
  for (size_t row = 0; row < side; row += 2) {
    const Row &upper = sums[row], &lower = sums[row + 1];
    Row columns[] = {__builtin_shufflevector(upper, lower, 0, 2, 4, 6, 8, 10, 12, 14),
                     __builtin_shufflevector(upper, lower, 1, 3, 5, 7, 9, 11, 13, 15)};
    for (unsigned column : {0, 1}) {
      uint32_t *c = &registers.c[column][4 * row];
      if constexpr (std::is_same_v<Row, Floats>)
        columns[column] += load<Floats>(c);
      else
        columns[column] = Integers(_mm256_add_epi32(__m256i(columns[column]), load<__m256i>(c)));
      std::memcpy(c, &columns[column], sizeof(Row));
    }
  }
}

void multiplyDoubles(TileRegisters &registers) {
  auto valueOf = [](const Words *halves, unsigned lane) {
    return std::bit_cast<double>(uint64_t{halves[1][lane]} << 32 | halves[0][lane]);
  };
  for (size_t column = 0; column < 2; ++column)
    for (unsigned lane = 0; lane < warpSize; ++lane) {
      Words *c = &registers.c[2 * column];
      double sum = valueOf(c, lane);
      for (unsigned part = 0; part < 4; ++part)
        sum = std::fma(valueOf(registers.a, lane / 4 * 4 + part),
                       valueOf(registers.b, lane % 4 * 8 + 4 * column + part), sum);
      c[0][lane] = std::bit_cast<uint64_t>(sum);
      c[1][lane] = std::bit_cast<uint64_t>(sum) >> 32;
    }
}

[[gnu::noinline]] void multiplyAny(TileFormat format, TileRegisters &registers) {
  using enum TileElement;
  switch (format.element) {
  case Half:
    return multiply<Half>(format, registers);
  case Bfloat:
    return multiply<Bfloat>(format, registers);
  case Tf32:
    return multiply<Tf32>(format, registers);
  case Double:
    return multiplyDoubles(registers);
  case Byte:
    return multiply<Byte>(format, registers);
  case Nibble:
    return multiply<Nibble>(format, registers);
  case AndBit:
    return multiply<AndBit>(format, registers);
  case XorBit:
    return multiply<XorBit>(format, registers);
  }
}

} // namespace

void multiplyTiles(TileFormat format, TileRegisters &registers) {
  // `ftz` does not reach tensor cores.
  constexpr unsigned flushing = _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON;
  unsigned mode = format.isInteger() ? 0 : _mm_getcsr();
  if (mode & flushing)
    _mm_setcsr(mode & ~flushing);
  multiplyAny(format, registers);
  if (mode & flushing)
    _mm_setcsr(mode);
}

void multiplyTiles(TileFormat format, uint32_t lanes, const uint64_t *addresses) {
  std::array<Words, tileWords> all = {};
  auto wordsOf = [&](uint32_t lane) { return std::bit_cast<uint32_t *>(addresses[lane]); };
  forEachLane(lanes, [&](uint32_t lane) {
    for (unsigned word = 0; word < tileWords; ++word)
      all[word][lane] = wordsOf(lane)[word];
  });
  auto registers = std::bit_cast<TileRegisters>(all);
  multiplyTiles(format, registers);
  forEachLane(lanes, [&](uint32_t lane) {
    for (unsigned word = 0; word < std::size(registers.c); ++word)
      wordsOf(lane)[firstTileSum + word] = registers.c[word][lane];
  });
}

} // namespace xvcc::cpu

// The number formats of tensor cores, and matrices of small whole numbers, whose products are
// exact.
#pragma once

#include "check.cuh"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

struct Format {
  int bits, lowest, highest;
  uint64_t (*encode)(int value);
};

inline uint64_t asInteger(int value) { return value; }
template <class T> uint64_t asReal(int value) { return to_bits(T(static_cast<float>(value))); }

constexpr Format f16 = {16, -5, 5, asReal<__half>}, bf16 = {16, -5, 5, asReal<__nv_bfloat16>};
constexpr Format f32 = {32, -99, 99, asReal<float>}, f64 = {64, -99, 99, asReal<double>};
/// The low 13 bits must be ignored.
constexpr Format tf32 = {32, -99, 99, [](int value) { return asReal<float>(value) | 0x1fff; }};
constexpr Format s32 = {32, -99999, 99999, asInteger};
constexpr Format s8 = {8, -128, 127, asInteger}, u8 = {8, 0, 255, asInteger};
constexpr Format s4 = {4, -8, 7, asInteger}, u4 = {4, 0, 15, asInteger}, b1 = {1, 0, 1, asInteger};

/// Two warps share a wave of 64 lanes, and the third has one to itself.
constexpr int warps = 3;

struct Matrix {
  Matrix(Format format, int rows, int columns)
      : format(format), rows(rows), columns(columns), values(rows * columns) {
    for (int &value : values)
      value = format.lowest + next_random() % (format.highest - format.lowest + 1);
  }
  int &at(int row, int column) { return values[row * columns + column]; }

  /// As element `index` of a packed array that starts as zeros.
  void put(int row, int column, void *array, int index) {
    uint64_t bits = format.encode(at(row, column));
    for (int bit = 0, place = index * format.bits; bit < format.bits; ++bit, ++place)
      static_cast<uint8_t *>(array)[place / 8] |= (bits >> bit & 1) << place % 8;
  }

  Format format;
  int rows, columns;
  std::vector<int> values;
};

/// Adds a·bᵀ to `sums`.
inline void accumulate(Matrix &sums, Matrix &a, Matrix &b, bool countsDifferences = false) {
  for (int row = 0; row < sums.rows; ++row)
    for (int column = 0; column < sums.columns; ++column)
      for (int k = 0; k < a.columns; ++k)
        sums.at(row, column) +=
            countsDifferences ? a.at(row, k) ^ b.at(column, k) : a.at(row, k) * b.at(column, k);
}

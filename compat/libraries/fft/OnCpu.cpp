// Walks a plan's lines, one axis after another.
#include "compat/libraries/fft/OnCpu.h"

#include "compat/libraries/fft/Line.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace xvcc::libraries {
namespace {

/// A layout in which nothing is left implied.
class Rows {
public:
  /// `denseRow` is the length of a row where the program gave no layout.
  Rows(const Sizes &sizes, const FftLayout &layout, long long denseRow)
      : sizes(sizes), layout(layout) {
    if (!layout.embed.empty())
      return;
    Sizes dense = sizes;
    dense.back() = denseRow;
    this->layout = {dense, 1, std::reduce(dense.begin(), dense.end(), 1LL, std::multiplies())};
  }

  long long startOf(long long member, long long row) const {
    long long offset = 0, step = layout.stride;
    for (size_t axis = sizes.size() - 1; axis > 0; --axis) {
      step *= layout.embed[axis];
      offset += row % sizes[axis - 1] * step;
      row /= sizes[axis - 1];
    }
    return member * layout.distance + offset;
  }
  long long stride() const { return layout.stride; }

private:
  const Sizes &sizes;
  FftLayout layout;
};

template <class Real> class Transform {
public:
  using Complex = std::complex<Real>;

  explicit Transform(const FftShape &shape)
      : shape(shape), length(shape.sizes.back()),
        kept(shape.hasRealInput() || shape.hasRealOutput() ? length / 2 + 1 : length),
        rowCount(std::reduce(shape.sizes.begin(), shape.sizes.end() - 1, 1LL, std::multiplies())) {
    for (long long size : shape.sizes) {
      lines[0].emplace_back(size, /*inverse=*/false);
      lines[1].emplace_back(size, /*inverse=*/true);
    }
  }

  void operator()(const void *input, void *output, int direction) const {
    const auto &along = lines[direction == CUFFT_INVERSE];
    // In place, a real row is padded to the size of its transform.
    long long realRow = input == output ? 2 * kept : length;
    Rows from(shape.sizes, shape.input, shape.hasRealInput() ? realRow : kept);
    Rows to(shape.sizes, shape.output, shape.hasRealOutput() ? realRow : kept);
    if (rowCount == 1 && kept == length && input != output && to.stride() == 1 &&
        !shape.hasRealInput() && !shape.hasRealOutput()) {
      for (long long member = 0; member < shape.batch; ++member)
        along.back().transform(static_cast<const Complex *>(input) + from.startOf(member, 0),
                               static_cast<Complex *>(output) + to.startOf(member, 0),
                               from.stride());
      return;
    }
    std::vector<Complex> whole(rowCount * kept), line(std::ranges::max(shape.sizes)), spare(length);
    for (long long member = 0; member < shape.batch; ++member) {
      for (long long row = 0; row < rowCount; ++row) {
        read(input, from.startOf(member, row), from.stride(), spare.data());
        if (!shape.hasRealOutput())
          along.back().transform(spare.data(), line.data());
        std::copy_n(shape.hasRealOutput() ? spare.data() : line.data(), kept, &whole[row * kept]);
      }
      transformColumns(along, whole, line.data());
      for (long long row = 0; row < rowCount; ++row) {
        if (shape.hasRealOutput())
          along.back().transform(mirrored(&whole[row * kept], spare.data()), line.data());
        write(shape.hasRealOutput() ? line.data() : &whole[row * kept], output,
              to.startOf(member, row), to.stride());
      }
    }
  }

private:
  void read(const void *input, long long start, long long stride, Complex *row) const {
    if (shape.hasRealInput())
      for (long long index = 0; index < length; ++index)
        row[index] = static_cast<const Real *>(input)[start + index * stride];
    else
      for (long long index = 0; index < kept; ++index)
        row[index] = static_cast<const Complex *>(input)[start + index * stride];
  }

  void write(const Complex *row, void *output, long long start, long long stride) const {
    if (shape.hasRealOutput())
      for (long long index = 0; index < length; ++index)
        static_cast<Real *>(output)[start + index * stride] = row[index].real();
    else
      for (long long index = 0; index < kept; ++index)
        static_cast<Complex *>(output)[start + index * stride] = row[index];
  }

  /// The whole spectrum of a real row, from its first half.
  const Complex *mirrored(const Complex *half, Complex *row) const {
    for (long long index = 0; index < length; ++index)
      row[index] = index < kept ? half[index] : std::conj(half[length - index]);
    return row;
  }

  void transformColumns(const std::vector<Line<Real>> &along, std::vector<Complex> &whole,
                        Complex *line) const {
    size_t step = kept;
    for (size_t axis = shape.sizes.size() - 1; axis-- > 0; step *= shape.sizes[axis])
      for (size_t slab = 0, size = shape.sizes[axis]; slab < whole.size(); slab += step * size)
        for (size_t first = slab; first < slab + step; ++first) {
          along[axis].transform(&whole[first], line, step);
          for (size_t index = 0; index < size; ++index)
            whole[first + index * step] = line[index];
        }
  }

  FftShape shape;
  /// Of a row, and of its transform.
  long long length, kept;
  long long rowCount;
  /// Forward and inverse, for each axis.
  std::array<std::vector<Line<Real>>, 2> lines;
};

} // namespace

CpuTransform planOnCpu(const FftShape &shape) {
  return shape.isDouble() ? CpuTransform(Transform<double>(shape)) : Transform<float>(shape);
}

} // namespace xvcc::libraries

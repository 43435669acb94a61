// What a plan transforms.
#pragma once

#include <cufft.h>

#include <vector>

namespace xvcc::libraries {

using Sizes = std::vector<long long>;

/// Where the input or the output lies, in its own elements.
struct FftLayout {
  /// The sizes of the array around the data. Empty if it is dense.
  Sizes embed;
  long long stride = 1;
  long long distance = 0;
};

struct FftShape {
  /// The last is the one whose elements are neighbours.
  Sizes sizes;
  cufftType type;
  long long batch;
  FftLayout input = {}, output = {};

  bool isDouble() const { return type >= CUFFT_Z2Z; }
  bool hasRealInput() const { return type == CUFFT_R2C || type == CUFFT_D2Z; }
  bool hasRealOutput() const { return type == CUFFT_C2R || type == CUFFT_Z2D; }
};

} // namespace xvcc::libraries

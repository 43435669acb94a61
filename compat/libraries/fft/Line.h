// The transform of one complex line, by KISS FFT.
#pragma once

#include <kissfft/kissfft.hh>

#include <algorithm>
#include <bit>
#include <numbers>

namespace xvcc::libraries {

/// KISS FFT's time grows with the square of a prime factor. A length with a large one becomes a
/// convolution of a power of two instead, by Bluestein's 2jk = j² + k² - (k - j)².
template <class Real> class Line {
public:
  using Complex = std::complex<Real>;

  Line(size_t length, bool isInverse)
      : padded(hasLargeFactor(length) ? std::bit_ceil(2 * length - 1) : 0),
        library(padded ? padded : length, isInverse) {
    if (!padded)
      return;
    std::vector<Complex> window(padded);
    for (size_t index = 0; index < length; ++index) {
      auto halfTurns = static_cast<double>(__uint128_t{index} * index % (2 * length));
      double angle = std::numbers::pi * halfTurns / static_cast<double>(length);
      chirp.emplace_back(std::polar(1., isInverse ? angle : -angle));
      window[index] = window[(padded - index) % padded] = std::conj(chirp.back()) / Real(padded);
    }
    filter.resize(padded);
    library.transform(window.data(), filter.data());
  }

  void transform(const Complex *input, Complex *output, size_t stride = 1) const {
    if (!padded)
      return library.transform(input, output, 0, 1, stride);
    std::vector<Complex> signal(padded), spectrum(padded);
    for (size_t index = 0; index < chirp.size(); ++index)
      signal[index] = input[index * stride] * chirp[index];
    library.transform(signal.data(), spectrum.data());
    std::ranges::transform(spectrum, filter, spectrum.begin(), std::multiplies());
    // A second transform in the same direction gives the line backwards.
    library.transform(spectrum.data(), signal.data());
    for (size_t index = 0; index < chirp.size(); ++index)
      output[index] = signal[(padded - index) % padded] * chirp[index];
  }

private:
  static bool hasLargeFactor(size_t length) {
    for (size_t factor = 2; factor < 32; ++factor)
      while (length % factor == 0)
        length /= factor;
    return length > 1;
  }

  /// The length of the convolution, or 0.
  size_t padded;
  kissfft<Real> library;
  std::vector<Complex> chirp, filter;
};

} // namespace xvcc::libraries

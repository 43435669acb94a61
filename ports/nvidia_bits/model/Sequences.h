// The approximate instructions that ptxas builds of the special function unit and of arithmetic.
// They keep denormals, so they must run where the processor does.
#pragma once

#include "ports/nvidia_bits/model/SpecialFunctions.h"

namespace xvcc::nvidia {

inline bool isTiny(float x) { return magnitude(x) < math::Format<float>::smallestNormal; }

inline float scaledReciprocal(float x) {
  float scale = isTiny(x) ? 0x1p24F : magnitude(x) > 0x1p126F ? 0.25F : 1;
  return reciprocal(x * scale) * scale;
}

inline float scaledRsqrt(float x) {
  return rsqrt(x * (isTiny(x) ? 0x1p24F : 1)) * (isTiny(x) ? 0x1p12F : 1);
}

inline float scaledSqrt(float x) {
  return sqrt(x * (isTiny(x) ? 0x1p24F : 1)) * (isTiny(x) ? 0x1p-12F : 1);
}

inline float scaledExp2(float x) {
  bool isSmall = x < -126;
  float power = exp2(x * (isSmall ? 0.5F : 1));
  return power * (isSmall ? power : 1);
}

inline float scaledLog2(float x) {
  return log2(x * (isTiny(x) ? 0x1p24F : 1)) - (isTiny(x) ? 24.F : 0.F);
}

/// With e = 1 - x·y², the root is y·(1 + e/2 + 3e²/8).
inline double refinedRsqrt(double x) {
  using math::fused;
  bool isDenormal = magnitude(x) < math::Format<double>::smallestNormal;
  double scaled = x * (isDenormal ? 0x1p54 : 1);
  double seed = rsqrtSeed(scaled);
  double error = fused(scaled, -(seed * seed), 1);
  double root = fused(fused(error, 0.375, 0.5), seed * error, seed) * (isDenormal ? 0x1p27 : 1);
  if (__builtin_isnan(x))
    return x + x;
  if (x < 0)
    return math::fromWords(0xfff80000, 0);
  return x == 0 || x == math::infinity<double> ? seed : root;
}

} // namespace xvcc::nvidia

// Generated from InverseTables.sollya by scripts/generate-coefficients. Do not edit.
#pragma once

namespace xvcc::math {

inline constexpr float erfinvfStart = 0x1.c5bf8ap-1F;
inline constexpr float erfinvfSlope = -0x1.6p-3F;
/// erfinv(x)/x = start + t·(slope + numerator(t)/denominator(t)), t = log2(1 - x²).
/// Sampled error 2^-24.7
inline constexpr float erfinvfNumerator[] = {0x1.6a47fp-11F, 0x1.45a6d2p-12F, 0x1.549d48p-15F,
                                             0x1.9ac112p-22F, 0x1.b3d96p-23F};
inline constexpr float erfinvfDenominator[] = {0x1p-4F,          -0x1.aeeb4p-9F,  0x1.e04c7p-11F,
                                               -0x1.11c476p-15F, 0x1.0271dcp-19F, 0x1.031f9cp-28F};
inline constexpr float erfcinvfCentralLimit = -0x1.2p3F;
/// Sampled error 2^-23.6
inline constexpr float erfcinvfCentral[] = {
    0x1.c5bf88p-1F,   -0x1.495c78p-3F,  0x1.6b506cp-8F,  0x1.93cd82p-11F, -0x1.224512p-15F,
    -0x1.345054p-17F, -0x1.1e8454p-25F, 0x1.7c3624p-24F, 0x1.f18324p-28F, 0x1.a1aea6p-33F};
inline constexpr float normcdfinvfCentralLimit = -0x1.6p3F;
/// Sampled error 2^-23.6
inline constexpr float normcdfinvfCentral[] = {
    0x1.acb508p0F,   -0x1.7c11b6p-2F, 0x1.90cdf6p-6F, 0x1.070614p-11F, -0x1.1e7c06p-12F,
    0x1.bdb02ep-19F, 0x1.90d85ep-18F, 0x1.5c7c5p-21F, 0x1.00e432p-25F, 0x1.252494p-31F};
inline constexpr double erfinvCentralLimit = 0x1.44e52p-9;
/// erfinv(x)/x = start + w·numerator(w)/denominator(w), where w = -log(1 - x²).
inline constexpr double erfinvCentralStart = 0x1.c5bf891b4ef6bp-1;
/// Sampled error 2^-54.4
inline constexpr double erfinvCentralNumerator[] = {
    0x1.db29fb2fee55dp-3,  0x1.27baa59db080ep-5,  0x1.82966ec2e9ad8p-7,
    0x1.68f10783c9aep-10,  0x1.7ff114562e1f6p-13, 0x1.d629133351405p-17,
    0x1.bf7d7c058fee4p-21, 0x1.c3720a5b56a87p-26, 0x1.2b6467e19ca7cp-33};
inline constexpr double erfinvCentralDenominator[] = {0x1p0,
                                                      0x1.b16a8040662d3p-4,
                                                      0x1.c7db05f7aabb3p-5,
                                                      0x1.395965a9ca48ep-8,
                                                      0x1.fbd678af8fb33p-11,
                                                      0x1.000854ac34a1ap-14,
                                                      0x1.5d4c3b625f41ap-18,
                                                      0x1.83c6803e6ecp-23,
                                                      0x1.a6e4d057ffaa1p-29};
inline constexpr float erfinvfTailSlope = 0x1.aa449ap-1F;
/// Sampled error 2^-25.4
inline constexpr float erfinvfTailNumerator[] = {0x1.1d046p-1F, -0x1.60ec12p-1F, 0x1.f624acp-3F,
                                                 0x1.410a4ep-8F, -0x1.b011b6p-15F};
inline constexpr float erfinvfTailDenominator[] = {0x1p0F, -0x1.2abc8ap0F, 0x1.5894cap-2F,
                                                   0x1.4f3368p-3F, 0x1.1cfb42p-14F};
inline constexpr double erfinvTailLimit = 0x1.2p5;
inline constexpr double erfinvTailSlope = 0x1p0;
/// Sampled error 2^-54.6
inline constexpr double erfinvTailNumerator[] = {
    0x1.7dd9a960a4c32p-8,  0x1.67b8ff6c1fe1ap-4,   -0x1.9e469b5b75662p-4, 0x1.b92d872f4abf6p-5,
    -0x1.6c3a6c6ade2c3p-7, -0x1.13df9f103d5ecp-9,  0x1.0e109ff783b18p-9,  -0x1.30670c63faed5p-11,
    0x1.535f22a96e35dp-14, -0x1.1d073dd2f0548p-18, -0x1.4bf9c1741e84fp-26};
inline constexpr double erfinvTailDenominator[] = {0x1p0,
                                                   -0x1.58159a5359968p0,
                                                   0x1.18af2f6d7c487p0,
                                                   -0x1.3b642f1ee5915p-1,
                                                   0x1.11d565c69925ap-2,
                                                   -0x1.62988f3ddbb1ap-4,
                                                   0x1.46f9a02759edbp-6,
                                                   -0x1.6897106efb979p-9,
                                                   0x1.03af8f79c5cd2p-13,
                                                   0x1.7f95d18fe65e4p-16,
                                                   -0x1.4a0977f9171cp-19};
inline constexpr double erfinvFarTailSlope = 0x1p0;
/// Sampled error 2^-56.3
inline constexpr double erfinvFarTailNumerator[] = {
    -0x1.7a097c2767986p-2, 0x1.4a58e8ae7f326p-3,  0x1.7cff33bcaedd8p-2,   0x1.0d8d2736f13b4p-4,
    0x1.49d6476199152p-9,  -0x1.33d6163efe42p-17, -0x1.9a31917a07371p-21, -0x1.564588d0f8d3dp-29};
inline constexpr double erfinvFarTailDenominator[] = {0x1p0,
                                                      0x1.ecd6e5098e632p-1,
                                                      0x1.5372a66cb54bfp0,
                                                      0x1.e2979e036f215p-2,
                                                      0x1.7b6f82f5cfd8p-5,
                                                      0x1.14aede2e10392p-10,
                                                      -0x1.a2f29a595e851p-17,
                                                      -0x1.51b7bac9f124ep-22,
                                                      -0x1.6f5391207839p-31};
inline constexpr double rootOfTwo = 0x1.6a09e667f3bcdp0;

} // namespace xvcc::math

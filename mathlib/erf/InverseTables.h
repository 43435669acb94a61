// Generated from InverseTables.sollya by scripts/generate-coefficients. Do not edit.
#pragma once

namespace xvcc::math {

inline constexpr float erfinvfCentralLimit = -0x1.ep2F;
/// Sampled error 2^-22.9
inline constexpr float erfinvfCentral[] = {-0x1.d203d6p-4F,  -0x1.495d38p-3F,  0x1.6af7dep-8F,
                                           0x1.8fbcfp-11F,   -0x1.525736p-15F, -0x1.83f224p-17F,
                                           -0x1.467032p-21F, 0x1.0d16e4p-27F,  0x1.3ef188p-30F};
inline constexpr float erfcinvfCentralLimit = -0x1.ep2F;
/// Sampled error 2^-21.7
inline constexpr float erfcinvfCentral[] = {-0x1.d203fep-4F,  -0x1.495edap-3F,  0x1.6a4cc4p-8F,
                                            0x1.8944cap-11F,  -0x1.8e7afep-15F, -0x1.ce90e8p-17F,
                                            -0x1.087522p-20F, -0x1.afad3ep-26F};
inline constexpr float normcdfinvfCentralLimit = -0x1.3p3F;
/// Sampled error 2^-21.7
inline constexpr float normcdfinvfCentral[] = {0x1.ac3c44p0F,    -0x1.7fdc66p-2F,  0x1.5d11dep-6F,
                                               -0x1.05c36ep-10F, -0x1.74f57cp-11F, -0x1.48d504p-14F,
                                               -0x1.fb8bd2p-19F, -0x1.313eccp-24F};
/// erfinv(x) - slope·sqrt(w), in 1/sqrt(w), where w = -log2(1 - x²) is in [7.4, 150].
inline constexpr float erfinvfTailSlope = 0x1.aa449ap-1F;
/// Sampled error 2^-20.3
inline constexpr float erfinvfTail[] = {-0x1.28d9acp-6F, -0x1.992a3ep0F, 0x1.f406e4p2F,
                                        -0x1.9fe8aep4F,  0x1.ec9482p5F,  -0x1.528106p6F,
                                        0x1.88be38p5F};
inline constexpr double erfinvCentralLimit = 0x1.8p2;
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
/// sqrt(w) - erfinv(x), in sqrt(w), for w up to 746.
/// Sampled error 2^-39.4
inline constexpr double erfinvTailNumerator[] = {
    0x1.8568151383158p-4,  -0x1.a8402ebba43ffp-3, 0x1.4b46d76b1e9a2p-2,  -0x1.ee109be83808p-3,
    0x1.863f5a5a61c84p-4,  -0x1.0dd8bf131fe9dp-6, 0x1.04ae90b2ed6c2p-13, 0x1.275b07083a1eep-12,
    0x1.5bf3f82493277p-18, 0x1.80c4f8b0349ep-29};
inline constexpr double erfinvTailDenominator[] = {0x1p0,
                                                   -0x1.2fa727b38dbaap0,
                                                   0x1.099c3a0ab00d3p0,
                                                   -0x1.fde55f806cf19p-2,
                                                   0x1.9eabe49452e6cp-4,
                                                   0x1.872eba4c4b385p-6,
                                                   -0x1.b96720e236a01p-7,
                                                   0x1.8aceec1a2d8c3p-10,
                                                   0x1.631d15cb75a12p-13,
                                                   0x1.f2dddc8ebbab7p-20};

} // namespace xvcc::math

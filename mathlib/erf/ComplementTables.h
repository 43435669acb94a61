// Generated from ComplementTables.sollya by scripts/generate-coefficients. Do not edit.
#pragma once

namespace xvcc::math {

inline constexpr float erfcfSlope = 0x1.c5bf8ap32F;
/// Sampled error 2^-26.1
inline constexpr float erfcfNumerator[] = {0x1.49c40ep31F, 0x1.19d45cp31F, 0x1.bc2d6cp29F,
                                           0x1.2fae3ep27F};
inline constexpr float erfcfDenominator[] = {0x1p0F, 0x1.47628ep0F, 0x1.8c58ep-1F, 0x1.ff0f06p-3F,
                                             0x1.2fbd96p-5F};
inline constexpr float normcdffSlope = 0x1.40d932p33F;
/// Sampled error 2^-26.1
inline constexpr float normcdffNumerator[] = {0x1.d25bfap31F, 0x1.19b918p31F, 0x1.39e0c6p29F,
                                              0x1.2f5bbp26F};
inline constexpr float normcdffDenominator[] = {0x1p0F, 0x1.cee01cp-1F, 0x1.8c2a56p-2F,
                                                0x1.691e48p-4F, 0x1.2f6b36p-7F};
inline constexpr float erfcxfSlope = 0x1.c5bf8ap-4F;
/// Sampled error 2^-24.1
inline constexpr float erfcxfNumerator[] = {0x1.49c3ccp-5F, 0x1.302e84p-5F, 0x1.fa0d84p-7F,
                                            0x1.76e85ap-9F};
inline constexpr float erfcxfDenominator[] = {0x1p0F, 0x1.58b9cp0F, 0x1.b32fdp-1F, 0x1.268328p-2F,
                                              0x1.76e99p-5F};
inline constexpr double erfcSlope = 0x1.c5bf891b4ef6bp0;
/// Sampled error 2^-54.1
inline constexpr double erfcNumerator[] = {
    0x1.49c4282e4a84ep-1,  0x1.232592589f087p0,   0x1.feca648af0601p-1, 0x1.1b2434c2cd6b1p-1,
    0x1.ad46b125a6da3p-3,  0x1.c5e6455cc96c2p-5,  0x1.4739727b9254ap-7, 0x1.27f6f7698e46ep-10,
    0x1.04deb17a42f8ap-14, -0x1.921c6c8c01691p-52};
inline constexpr double erfcDenominator[] = {0x1p0,
                                             0x1.1852542c8952ep1,
                                             0x1.2fb63a0cf83dp1,
                                             0x1.a21a350ef52dbp0,
                                             0x1.8f078089acf2ap-1,
                                             0x1.10abc0d22448dp-2,
                                             0x1.0ac860ed244aep-4,
                                             0x1.699c8f707952bp-7,
                                             0x1.366a016756d56p-10,
                                             0x1.04deb176b0e38p-14};
inline constexpr double normcdfSlope = 0x1.40d931ff62706p1;
/// Sampled error 2^-54.1
inline constexpr double normcdfNumerator[] = {
    0x1.d25c218302febp-1,  0x1.23257172b3e74p0,   0x1.692ec10c61e5dp-1,  0x1.1b2407c6eaaf4p-2,
    0x1.2f8b2476fccd7p-4,  0x1.c5e63b8c8c653p-7,  0x1.cec429b2d89efp-10, 0x1.27f77bb928018p-13,
    0x1.70ee6672ac0ddp-18, -0x1.92d318b7691dcp-56};
inline constexpr double normcdfDenominator[] = {0x1p0,
                                                0x1.8c6f1e199b251p0,
                                                0x1.2fb6103976cf1p0,
                                                0x1.27a46f24173d6p-1,
                                                0x1.8f0747855135ep-3,
                                                0x1.819d465d910a8p-5,
                                                0x1.0ac8631a1746p-7,
                                                0x1.ff65bc056b10cp-11,
                                                0x1.366a93d92d384p-14,
                                                0x1.70ee666d9d8a6p-19};
inline constexpr double erfcxSlope = 0x1.c5bf891b4ef6bp0;
/// Sampled error 2^-54.4
inline constexpr double erfcxNumerator[] = {
    0x1.49c4282e4a7f1p-1,  0x1.492d007ae835p0,   0x1.4566dc8dd167fp0,  0x1.9a86134e1c2p-1,
    0x1.690e998f84734p-2,  0x1.c978f1e019a6ap-4, 0x1.a1891f13728fap-6, 0x1.09a80658a0b5bp-8,
    0x1.af1a654579847p-12, 0x1.594a2bb2c6fa4p-16};
inline constexpr double erfcxDenominator[] = {0x1p0,
                                              0x1.35d804243c23p1,
                                              0x1.729530f5c056dp1,
                                              0x1.1bc18bd8529c7p1,
                                              0x1.319137f251bc3p0,
                                              0x1.e1bb655300be7p-2,
                                              0x1.194f5abeae191p-3,
                                              0x1.e19eb0aaa0919p-6,
                                              0x1.229818fd7810ep-8,
                                              0x1.c23a79fa3543fp-12,
                                              0x1.594a2bb2c6e99p-16};

} // namespace xvcc::math

// Generated from LogGammaTables.sollya by scripts/generate-coefficients. Do not edit.
#pragma once

namespace xvcc::math {

inline constexpr float lgammafCentralStart = 0x1p-1F;
inline constexpr float lgammafCentralLimit = 0x1.8p3F;
inline constexpr float lgammafCentralLine[] = {0x1.cp0F, 0x1.cp-2F};
/// Sampled error 2^-24.4
inline constexpr float lgammafCentralNumerator[] = {-0x1.1f7674p-6F, 0x1.13af4ap-2F,
                                                    0x1.530e9cp-2F,  0x1.3feec4p-4F,
                                                    -0x1.803a42p-8F, -0x1.125b14p-10F};
inline constexpr float lgammafCentralDenominator[] = {
    0x1p0F, 0x1.ac9868p0F, 0x1.b6ee6p-1F, 0x1.22f8d8p-3F, 0x1.57f86cp-8F, -0x1.c0e2c2p-17F};
inline constexpr double lgammaCentralStart = 0x1.6p-1;
inline constexpr double lgammaCentralLimit = 0x1p3;
inline constexpr double lgammaCentralLine[] = {0x1.cp0, 0x1p-1};
/// Sampled error 2^-53.2
inline constexpr double lgammaCentralNumerator[] = {
    -0x1.1f7642bf50233p-6,  0x1.652530da0eeb8p-3,  0x1.2d91218e2586p-1,   0x1.4fcc57bb1e983p-1,
    0x1.3dd779001d1efp-2,   0x1.71b03a79c7f87p-5,  -0x1.621429ff97addp-7, -0x1.10c1d6808ccc9p-8,
    -0x1.bd81dd65dad23p-12, -0x1.dd08fc675df8p-17, -0x1.c4ec632881826p-24};
inline constexpr double lgammaCentralDenominator[] = {0x1p0,
                                                      0x1.c23300c837a54p1,
                                                      0x1.3fac6ecc62e98p2,
                                                      0x1.d7c6ca3c0919ep1,
                                                      0x1.8486fc50863e2p0,
                                                      0x1.65caa67b0e062p-2,
                                                      0x1.5f6d81a55e6a3p-5,
                                                      0x1.4b996e8b253f3p-9,
                                                      0x1.e8d767a73912dp-15,
                                                      0x1.56fa9d8527ef9p-22};
/// lgamma(x) - (x - 1/2)·(log(x) - 1), in 1/x.
/// Sampled error 2^-27.6
inline constexpr float lgammafStirling[] = {0x1.acfe92p-2F, 0x1.553194p-4F};
inline constexpr double lgammaStirlingStart = 0x1.acfe390c97d69p-2;
/// x·(lgamma(x) - (x - 1/2)·(log(x) - 1) - lgammaStirlingStart), in 1/x².
/// Sampled error 2^-56.6
inline constexpr double lgammaStirling[] = {0x1.55555555546aap-4, -0x1.6c16c10eb0861p-9,
                                            0x1.a01870799f9a1p-11, -0x1.37523p-11, 0x1.8dbf8p-11};
/// 1/gamma(1 + f) = 1 + f·tail(f), for |f| <= 1/2.
/// Sampled error 2^-62.1
inline constexpr double reciprocalFactorialTail[] = {
    0x1.2788cfc6fb619p-1,   -0x1.4fcf4026afa2ep-1,  -0x1.5815e8fa270cdp-5,  0x1.5512320b4400ap-3,
    -0x1.59af103c323d5p-5,  -0x1.3b4af2848dfaap-7,  0x1.d919c5268fbecp-8,   -0x1.317112c903544p-10,
    -0x1.c364fc1d0f9dfp-13, 0x1.0c8a7754f9b1p-13,   -0x1.51cf16e74399fp-16, -0x1.4fa97d0af513p-20,
    0x1.304aa6f23b131p-20,  -0x1.b9edd847feeb5p-23, 0x1.4e54fp-28,          0x1.66a19p-28};

} // namespace xvcc::math

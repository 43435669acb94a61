// Generated from HyperbolicCoefficients.sollya by scripts/generate-coefficients. Do not edit.
#pragma once

namespace xvcc::math {

inline constexpr float floatSinhLimit = 0x1p0F;
/// Relative error 2^-25.3
inline constexpr float floatSinhTail[] = {0x1.555598p-3F, 0x1.10f768p-7F, 0x1.ab3fdp-13F};
inline constexpr float floatTanhLimit = 0x1.3p-1F;
/// Relative error 2^-23.6
inline constexpr float floatTanhTail[] = {-0x1.55538cp-2F, 0x1.10acep-3F, -0x1.ac3acep-5F,
                                          0x1.017facp-6F};
inline constexpr float floatAtanhLimit = 0x1p-1F;
/// Relative error 2^-25.4
inline constexpr float floatAtanhTail[] = {0x1.55566p-2F, 0x1.992748p-3F, 0x1.2c6db8p-3F,
                                           0x1.519f72p-4F, 0x1.743bd2p-3F};
inline constexpr float floatAcoshLimit = 0x1.18p-1F;
/// Weighted error 2^-24.7
inline constexpr float floatAcoshTail[] = {-0x1.55548cp-2F, 0x1.10e678p-3F, -0x1.ce3108p-5F,
                                           0x1.70bf1p-6F, -0x1.821c84p-8F};
/// Relative error 2^-57.6
inline constexpr double doubleCoshTail[] = {0x1.000000000000ep-1, 0x1.555555554f2fep-5,
                                            0x1.6c16c18849056p-10, 0x1.a0199p-16, 0x1.28b5fp-22};
/// Relative error 2^-61.1
inline constexpr double doubleSinhTail[] = {0x1.5555555555557p-3, 0x1.111111110ff6fp-7,
                                            0x1.a01a01aca957ep-13, 0x1.71dep-19, 0x1.af521p-26};
/// Relative error 2^-59.9
inline constexpr double doubleCothTail[] = {0x1.555555555553fp-2, -0x1.6c16c16becaap-6,
                                            0x1.1566aaf44c032p-9, -0x1.bbd42p-13, 0x1.6377cp-16};
/// Relative error 2^-59.4
inline constexpr double doubleLogRatioTail[] = {
    0x1.5555555555593p-4,  0x1.999999997faa1p-7, 0x1.249249421b3b5p-9, 0x1.c71c51e74e6e6p-12,
    0x1.746645fc87643p-14, 0x1.39a1p-16,         0x1.2f0cfp-18};
/// Relative error 2^-55.8
inline constexpr double doubleAtanhTail[] = {
    0x1.5555555555783p-2, 0x1.99999998ed2e7p-3, 0x1.249249b4ad9d4p-3, 0x1.c71bffc023c59p-4,
    0x1.7475268f12f28p-4, 0x1.384d8p-4,         0x1.3ae7fp-4};

} // namespace xvcc::math

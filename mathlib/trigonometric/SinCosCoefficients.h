// Generated from SinCosCoefficients.sollya by scripts/generate-coefficients. Do not edit.
#pragma once

namespace xvcc::math {

inline constexpr float floatWideSinLift = 0x1p-27F;
inline constexpr double doubleWideSinLift = 0x1.8p-55;
/// sin(r) = r + r·(lift + s·P(s)) up to pi/2.
/// Relative error 2^-27.1
inline constexpr float floatWideSinTail[] = {-0x1.55554cp-3F, 0x1.110ed6p-7F, -0x1.9f6faap-13F,
                                             0x1.5d9bd6p-19F};
/// Relative error 2^-61.5
inline constexpr double doubleWideSinTail[] = {
    -0x1.5555555555555p-3,  0x1.11111111110c9p-7,  -0x1.a01a01a014eb7p-13, 0x1.71de3a52aac68p-19,
    -0x1.ae6454d968e21p-26, 0x1.6123ce53b3304p-33, -0x1.ae43dd5400926p-41, 0x1.883a4b4c075b5p-49};
/// sin(r) = r + r·s·P(s) up to pi/4.
/// Relative error 2^-27.8
inline constexpr float floatSinTail[] = {-0x1.555544p-3F, 0x1.1106cap-7F, -0x1.991dfap-13F};
/// Relative error 2^-57.8
inline constexpr double doubleSinTail[] = {-0x1.5555555555548p-3,  0x1.111111110f76p-7,
                                           -0x1.a01a019bf2b7dp-13, 0x1.71de355fa4c72p-19,
                                           -0x1.ae5e550039428p-26, 0x1.5d8e624f8bcc2p-33};
/// cos(r) = 1 + s·P(s) up to pi/4.
/// Relative error 2^-24.5
inline constexpr float floatCosTail[] = {-0x1.ffffaep-2F, 0x1.553d94p-5F, -0x1.642596p-10F};
/// Relative error 2^-53.8
inline constexpr double doubleCosTail[] = {-0x1.fffffffffff96p-2,  0x1.555555554f07p-5,
                                           -0x1.6c16c16407c83p-10, 0x1.a019f81aa0cddp-16,
                                           -0x1.27df4555e1115p-22, 0x1.1b8b6b445fde2p-29};
/// r·cot(r) = 1 + s·P(s) up to pi/4.
/// Relative error 2^-27.1
inline constexpr float floatCotTail[] = {-0x1.555542p-2F, -0x1.6c291p-6F, -0x1.12bb42p-9F,
                                         -0x1.048bb8p-12F};
/// Relative error 2^-57.1
inline constexpr double doubleCotTail[] = {
    -0x1.555555555556bp-2,  -0x1.6c16c16c116b9p-6,  -0x1.1566abc3b4d94p-9,
    -0x1.bbd776c2e4626p-13, -0x1.66a96931e089ep-16, -0x1.2272d09d862fdp-19,
    -0x1.d8c1e60d34a8fp-23, -0x1.6949d64a3291bp-26, -0x1.aa4f678e382fep-29};
/// sin(r·pi/2) = r + r·P(s) up to 1.
/// Relative error 2^-26.5
inline constexpr float floatWideSinpiTail[] = {0x1.243f6ap-1F, -0x1.4abbbep-1F, 0x1.46684ep-4F,
                                               -0x1.3244c2p-8F, 0x1.3d3eb8p-13F};
/// Relative error 2^-54.8
inline constexpr double doubleWideSinpiTail[] = {
    0x1.243f6a8885a31p-1,  -0x1.4abbce625be67p-1,  0x1.466bc6775b33ap-4,
    -0x1.32d2cce65d0dp-8,  0x1.5078349af1772p-13,  -0x1.e30757fa6f846p-19,
    0x1.e8f60b5b6e1edp-25, -0x1.6fd9c51ffd9e8p-31, 0x1.a8487a12d9bb4p-38};
/// The same, and cos(r·pi/2) = 1 + s·P(s), up to 1/2.
/// Relative error 2^-54.8
inline constexpr double doubleSinpiTail[] = {
    0x1.243f6a8885a31p-1,  -0x1.4abbce625be77p-1,  0x1.466bc6775bcaep-4, -0x1.32d2cce5ae842p-8,
    0x1.5078322591058p-13, -0x1.e302437dd3682p-19, 0x1.e481c7678ac1cp-25};
/// Relative error 2^-53.8
inline constexpr double doubleCospiTail[] = {-0x1.3bd3cc9be459dp0,  0x1.03c1f081b0e01p-2,
                                             -0x1.55d3c7dc3b7f3p-6, 0x1.e1f4fb8227887p-11,
                                             -0x1.a6c9c96ed088p-16, 0x1.f3dca8531a01bp-22};

} // namespace xvcc::math

// Generated from ComplementTables.sollya by scripts/generate-coefficients. Do not edit.
#pragma once

namespace xvcc::math {

inline constexpr float erfcfSlope = 0x1.c5bf8ap32F;
/// Sampled error 2^-26.8
inline constexpr float erfcfNumerator[] = {0x1.49c426p31F, 0x1.097786p31F, 0x1.92c8d4p29F,
                                           0x1.03700ap27F, 0x1.a5135ap11F};
inline constexpr float erfcfDenominator[] = {0x1p0F, 0x1.3aafccp0F, 0x1.717712p-1F, 0x1.cb5bc6p-3F,
                                             0x1.03ad2p-5F};
inline constexpr float normcdffSlope = 0x1.40d932p33F;
/// Sampled error 2^-27.0
inline constexpr float normcdffNumerator[] = {0x1.d25c1ap31F, 0x1.0a30cep31F, 0x1.1e259p29F,
                                              0x1.058342p26F, 0x1.2105dcp10F};
inline constexpr float normcdffDenominator[] = {0x1p0F, 0x1.bdd416p-1F, 0x1.72ad52p-2F,
                                                0x1.467d18p-4F, 0x1.05bee4p-7F};
inline constexpr float erfcxfSlope = 0x1.c5bf8ap-4F;
/// Sampled error 2^-28.8
inline constexpr float erfcxfNumerator[] = {0x1.49c42ap-5F, 0x1.6f95f4p-5F,  0x1.84789p-6F,
                                            0x1.b8e2f4p-8F, 0x1.d1de1cp-11F, 0x1.8b1a74p-35F};
inline constexpr float erfcxfDenominator[] = {0x1p0F,         0x1.89f6dp0F,   0x1.22f746p0F,
                                              0x1.f18b62p-2F, 0x1.ec800ep-4F, 0x1.d1dde8p-7F};
inline constexpr double erfcSlope = 0x1.c5bf891b4ef6bp0;
/// Sampled error 2^-53.9
inline constexpr double erfcNumerator[] = {
    0x1.49c4282e4a81p-1,   0x1.22812222eb45dp0,  0x1.fca8b76bfe79p-1,  0x1.19659e0b3f9a1p-1,
    0x1.a9b906b3ed7bp-3,   0x1.c1142c80b0adfp-5, 0x1.42de7243775d5p-7, 0x1.2312058bb06bbp-10,
    0x1.feedbf788d07dp-15, -0x1.af3cbda3995bp-52};
inline constexpr double erfcDenominator[] = {0x1p0,
                                             0x1.17d2ac923337ap1,
                                             0x1.2eac43c8f9477p1,
                                             0x1.9ff8bc2a1ae0ep0,
                                             0x1.8c4854e97425p-1,
                                             0x1.0e421856abf3p-2,
                                             0x1.07d4b17fd591ep-4,
                                             0x1.64ae44ea8e72cp-7,
                                             0x1.3138697e68e37p-10,
                                             0x1.feedbf70eb54fp-15};
inline constexpr double normcdfSlope = 0x1.40d931ff62706p1;
/// Sampled error 2^-53.9
inline constexpr double normcdfNumerator[] = {
    0x1.d25c218302f96p-1,  0x1.22990ed5ae9e3p0,   0x1.67e5556f6bd45p-1,  0x1.19a6bda04540cp-2,
    0x1.2d65ef7df3df3p-4,  0x1.c1c8755e3520dp-7,  0x1.c9819835622ebp-10, 0x1.23c95fd8bcfc5p-13,
    0x1.6a669382a11f4p-18, -0x1.abef2e520fdb8p-56};
inline constexpr double normcdfDenominator[] = {0x1p0,
                                                0x1.8bd4fe5e91cc8p0,
                                                0x1.2ed2fff2c4ac6p0,
                                                0x1.265b210ecd05ep-1,
                                                0x1.8caee948f0fefp-3,
                                                0x1.7eb3712a7c2e8p-5,
                                                0x1.08431ba55b087p-7,
                                                0x1.f97142929d346p-11,
                                                0x1.31fafd68ec25dp-14,
                                                0x1.6a66937d46331p-19};
inline constexpr double erfcxSlope = 0x1.c5bf891b4ef6bp0;
/// Sampled error 2^-54.4
inline constexpr double erfcxNumerator[] = {
    0x1.49c4282e4a801p-1,  0x1.48530b8e21f6ep0,  0x1.43b3ccaefe948p0,  0x1.9735e7ca9602dp-1,
    0x1.64fd691ab624p-2,   0x1.c2a1be1a1bd33p-4, 0x1.99768f783b049p-6, 0x1.0317c03f1b50bp-8,
    0x1.a17b56e560a6cp-12, 0x1.4b0ce2493d517p-16};
inline constexpr double erfcxDenominator[] = {0x1p0,
                                              0x1.352ed0922831bp1,
                                              0x1.70fbab058682bp1,
                                              0x1.19dc67b7afdccp1,
                                              0x1.2eb82a502e9ebp0,
                                              0x1.dbc8dd9cf0145p-2,
                                              0x1.14d74d808d76ap-3,
                                              0x1.d7edbcd26b147p-6,
                                              0x1.1b3b7eb84d041p-8,
                                              0x1.b3d182c80ea67p-12,
                                              0x1.4b0ce2493d351p-16};

} // namespace xvcc::math

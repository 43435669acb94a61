// Generated from ModifiedTables.sollya by scripts/generate-coefficients. Do not edit.
#pragma once

namespace xvcc::math {

inline constexpr float modifiedBesselSeriesLimit = 0x1p4F;
inline constexpr float modifiedBesselShift = 0x1.4p2F;
/// I(x)/x^n, in x².
/// Sampled error 2^-25.0
inline constexpr float i0fSeries[] = {
    0x1p0F,          0x1.000006p-2F,  0x1.ffff58p-7F,   0x1.c721fcp-12F, 0x1.c6f2b8p-18F,
    0x1.23ece2p-24F, 0x1.ff9fccp-32F, 0x1.64879ep-39F,  0x1.0b4d1p-47F,  0x1.c0391cp-55F,
    -0x1.0dbb2p-64F, 0x1.a7d0a8p-71F, -0x1.65e88ep-80F, 0x1.5fe108p-89F};
/// Sampled error 2^-54.0
inline constexpr double i0Series[] = {0x1p0,
                                      0x1p-2,
                                      0x1p-6,
                                      0x1.c71c71c71c71cp-12,
                                      0x1.c71c71c71c72ap-18,
                                      0x1.23456789abc3cp-24,
                                      0x1.02e85c08993bep-31,
                                      0x1.522a43f64c159p-39,
                                      0x1.522a43f6b1932p-47,
                                      0x1.0b313286e060ap-55,
                                      0x1.5601887ffb23p-64,
                                      0x1.69ca9bc6d216dp-73,
                                      0x1.4197b02b835b6p-82,
                                      0x1.e724fe753fcf2p-92,
                                      0x1.3e2468eb38a61p-101,
                                      0x1.69ecada11a375p-111,
                                      0x1.6a380ac123bedp-121,
                                      0x1.3f79bbc10c0cdp-131,
                                      0x1.01a64cad0302dp-141,
                                      0x1.4df0055d50222p-152,
                                      0x1.204487e9cde71p-162,
                                      0x1.fbff3p-176,
                                      0x1.8ef38p-183,
                                      -0x1.2c4e6p-194,
                                      0x1.0b89cp-204};
/// I(x)·sqrt(x)/e^(x - modifiedBesselShift), in 1/x.
/// Sampled error 2^-25.7
inline constexpr float i0fScaled[] = {0x1.d9aa9p5F, 0x1.d9b4c2p2F, 0x1.07926ap2F, 0x1.57edcep2F};
/// Sampled error 2^-53.1
inline constexpr double i0Scaled[] = {0x1.d9aa90df3d283p5, 0x1.d9aa90df50368p2, 0x1.0a6ff15c97039p2,
                                      0x1.158a0cd13a85cp2, 0x1.a8edcb0cd30fdp2, 0x1.b048e8148088p3,
                                      0x1.ed83271859f25p4, 0x1.9221f15bbf5bcp7, -0x1.b3bfdp10,
                                      0x1.d40afp14,        -0x1.acc9bp17,       0x1.a351ap19};
/// I(x)/x^n, in x².
/// Sampled error 2^-26.8
inline constexpr float i1fSeries[] = {
    0x1p-1F,          0x1.000002p-4F,  0x1.555524p-9F,   0x1.c71f4cp-15F, 0x1.6c03aap-21F,
    0x1.84e6d6p-28F,  0x1.258e28p-35F, 0x1.5f050ap-43F,  0x1.fc53a2p-52F, 0x1.45c37cp-59F,
    -0x1.bdf536p-70F, 0x1.f0cfacp-76F, -0x1.7a282ap-85F, 0x1.7993a2p-94F};
/// Sampled error 2^-54.0
inline constexpr double i1Series[] = {0x1p-1,
                                      0x1p-4,
                                      0x1.5555555555555p-9,
                                      0x1.c71c71c71c72ap-15,
                                      0x1.6c16c16c16b46p-21,
                                      0x1.845c8a0ce5e68p-28,
                                      0x1.27e4fb7781bd8p-35,
                                      0x1.522a43f6c15e4p-43,
                                      0x1.2c9758d6fbd56p-51,
                                      0x1.ab81eaacb685ep-60,
                                      0x1.f1769594339e7p-69,
                                      0x1.e2638df71ec07p-78,
                                      0x1.8bcde5c4e5507p-87,
                                      0x1.1660c26fea813p-96,
                                      0x1.5345d85a043c3p-106,
                                      0x1.6a714d4fad4f8p-116,
                                      0x1.522b528052338p-126,
                                      0x1.27a3e8f51ccbap-136,
                                      0x1.62ed1ede70707p-147,
                                      0x1.dd6af026c1a67p-157,
                                      -0x1.a48c88efd71c6p-168,
                                      0x1.515afp-176,
                                      -0x1.1368cp-186,
                                      0x1.94b25p-197,
                                      -0x1.876fp-209};
/// I(x)·sqrt(x)/e^(x - modifiedBesselShift), in 1/x.
/// Sampled error 2^-25.3
inline constexpr float i1fScaled[] = {0x1.d9aa92p5F, -0x1.63433p4F, -0x1.b86808p2F, -0x1.d93e12p2F};
/// Sampled error 2^-53.1
inline constexpr double i1Scaled[] = {
    0x1.d9aa90df3d293p5,  -0x1.633feca772e57p4, -0x1.bc0fe7ae6912ap2, -0x1.848e086b8fa1cp2,
    -0x1.112caab23cf6cp3, -0x1.0803817e8e8dbp4, -0x1.268c5a8e4abdap5, -0x1.bdf937f6fd71ap7,
    0x1.c8fcfp10,         -0x1.f3244p14,        0x1.c8008p17,         -0x1.bf85dp19};

} // namespace xvcc::math

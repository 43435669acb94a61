// Generated from ComplementTables.sollya by scripts/generate-coefficients. Do not edit.
#pragma once

namespace xvcc::math {

inline constexpr float erfcfSlope = 0x1.c5bf8ap0F;
/// Sampled error 2^-26.1
inline constexpr float erfcfNumerator[] = {0x1.49c40ep-1F, 0x1.19d45cp-1F, 0x1.bc2d6cp-3F,
                                           0x1.2fae3ep-5F};
inline constexpr float erfcfDenominator[] = {0x1p0F, 0x1.47628ep0F, 0x1.8c58ep-1F, 0x1.ff0f06p-3F,
                                             0x1.2fbd96p-5F};
inline constexpr float normcdffSlope = 0x1.40d932p1F;
/// Sampled error 2^-26.1
inline constexpr float normcdffNumerator[] = {0x1.d25bfap-1F, 0x1.19b918p-1F, 0x1.39e0c6p-3F,
                                              0x1.2f5bbp-6F};
inline constexpr float normcdffDenominator[] = {0x1p0F, 0x1.cee01cp-1F, 0x1.8c2a56p-2F,
                                                0x1.691e48p-4F, 0x1.2f6b36p-7F};
inline constexpr float erfcxfSlope = 0x1.c5bf8ap0F;
/// Sampled error 2^-24.1
inline constexpr float erfcxfNumerator[] = {0x1.49c3ccp-1F, 0x1.302e84p-1F, 0x1.fa0d84p-3F,
                                            0x1.76e85ap-5F};
inline constexpr float erfcxfDenominator[] = {0x1p0F, 0x1.58b9cp0F, 0x1.b32fdp-1F, 0x1.268328p-2F,
                                              0x1.76e99p-5F};
inline constexpr double erfcSlope = 0x1.c5bf891b4ef6bp0;
/// Sampled error 2^-53.0
inline constexpr double erfcNumerator[] = {
    0x1.49c4282e4a8a2p-1, 0x1.27c0b3f17aad6p0,   0x1.06e9dc54b5512p0,
    0x1.2745cc5ed91e6p-1, 0x1.c5a15ecacb888p-3,  0x1.e66d6233c9bb4p-5,
    0x1.64190e747cf9ep-7, 0x1.47bb81bd6f152p-10, 0x1.26fb2a2a064dep-14};
inline constexpr double erfcDenominator[] = {0x1p0,
                                             0x1.1be5b27caa713p1,
                                             0x1.3710b0abe2d92p1,
                                             0x1.b10193d0ad082p0,
                                             0x1.a202bb5330d4fp-1,
                                             0x1.2120e83421a79p-2,
                                             0x1.1ea0f14d514e4p-4,
                                             0x1.8a36a960e5ff2p-7,
                                             0x1.58123ae83c3cap-10,
                                             0x1.26fb2a29aac05p-14};
inline constexpr double normcdfSlope = 0x1.40d931ff62706p1;
/// Sampled error 2^-53.0
inline constexpr double normcdfNumerator[] = {
    0x1.d25c218303061p-1,  0x1.27c2f81224f8ap0,   0x1.73d64065ae1a2p-1,
    0x1.274c1adee81adp-2,  0x1.40cd0a2af9e64p-4,  0x1.e67f27f0d5aebp-7,
    0x1.f7b020bcf51bfp-10, 0x1.47cde52a61ad7p-13, 0x1.a147890b60123p-18};
inline constexpr double normcdfDenominator[] = {0x1p0,
                                                0x1.918045e200e2p0,
                                                0x1.3714653f6ccedp0,
                                                0x1.3233e9338c144p-1,
                                                0x1.a20cb462097eep-3,
                                                0x1.98f0358e8cd02p-5,
                                                0x1.1eabd8b0e6928p-7,
                                                0x1.16cd4311d6458p-10,
                                                0x1.5825c0c0cb6bbp-14,
                                                0x1.a147890adeb45p-19};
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

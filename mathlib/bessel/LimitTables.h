// Generated from LimitTables.sollya by scripts/generate-coefficients. Do not edit.
#pragma once

namespace xvcc::math {

/// Sampled error 2^-25.4
inline constexpr float bessel0fAmplitude[] = {0x1.988454p-1F, -0x1.9bd402p-5F};
/// Sampled error 2^-38.4
inline constexpr float bessel0fPhase[] = {-0x1p-3F, 0x1.0a97f2p-4F};
/// Sampled error 2^-50.6
inline constexpr double bessel0Amplitude[] = {
    0x1.9884533d4364bp-1, -0x1.9884533c2ff66p-5, 0x1.524d903db7aa2p-4, -0x1.bb821f977fc2fp-2,
    0x1.2a35a640c242fp2,  -0x1.4d6d7876be8d3p6,  0x1.faed1p10,         -0x1.8f40dp15,
    0x1.de35ap19,         -0x1.21ee6p23};
/// Sampled error 2^-51.3
inline constexpr double bessel0Phase[] = {
    -0x1.ffffffffff196p-4, 0x1.0aaaaa996d084p-4, -0x1.ad330207055cfp-3, 0x1.a347ed577ef8dp0,
    -0x1.7610eb27a979p4,   0x1.003c6a9c1a3c2p9,  -0x1.b76dap13,         0x1.6a3a4p18,
    -0x1.b1a88p22,         0x1.0148ap26};
inline constexpr float y0fLogFactor[] = {0x1.45f306p-1F, -0x1.45f306p-3F};
inline constexpr float y0fRest[] = {-0x1.2e4d6ap-4F, 0x1.6bbcb4p-3F};
inline constexpr double y0LogFactor[] = {0x1.45f306dc9c883p-1, -0x1.45f306dc9c883p-3,
                                         0x1.45f306dc9c883p-7, -0x1.21bb945252402p-12};
inline constexpr double y0Rest[] = {-0x1.2e4d699cbd01fp-4, 0x1.6bbcb41034286p-3,
                                    -0x1.075b1bbf41364p-6, 0x1.1a6206b7b973dp-11};
/// Sampled error 2^-25.4
inline constexpr float bessel1fAmplitude[] = {0x1.988454p-1F, 0x1.31837cp-3F};
/// Sampled error 2^-37.6
inline constexpr float bessel1fPhase[] = {0x1.8p-2F, -0x1.4fef7p-3F};
/// Sampled error 2^-50.3
inline constexpr double bessel1Amplitude[] = {
    0x1.9884533d43656p-1, 0x1.32633e6da7ed3p-3, -0x1.3bf655c773ce2p-3, 0x1.48f80b727bf27p-1,
    -0x1.8aba2ea54db0bp2, 0x1.9efa0d1e65791p6,  -0x1.310adp11,         0x1.d8a5dp15,
    -0x1.19022p20,        0x1.53bc1p23};
/// Sampled error 2^-51.3
inline constexpr double bessel1Phase[] = {
    0x1.7fffffffffbdbp-2, -0x1.4ffffff616ea6p-3, 0x1.7bccb08cfe2ep-2, -0x1.2f3f09cec17a7p1,
    0x1.e8390e12b390bp4,  -0x1.3c54da6c0489bp9,  0x1.07373p14,        -0x1.ab537p18,
    0x1.fb996p22,         -0x1.2be04p26};
inline constexpr float y1fLogFactor[] = {0x1.45f306p-2F, -0x1.45f306p-5F};
inline constexpr float y1fRest[] = {-0x1.918662p-3F, 0x1.bd3976p-5F};
inline constexpr double y1LogFactor[] = {0x1.45f306dc9c883p-2, -0x1.45f306dc9c883p-5,
                                         0x1.b2995e7b7b604p-10, -0x1.21bb945252402p-15};
inline constexpr double y1Rest[] = {-0x1.91866143cbc8ap-3, 0x1.bd3975c75b4a7p-5,
                                    -0x1.835b97894be5bp-9, 0x1.2c7dbffcde97dp-14};
/// sin(t) = t + t³·tail(t²), for |t| <= pi/2 + 0.1.
/// Sampled error 2^-26.7
inline constexpr float besselfSineTail[] = {-0x1.555548p-3F, 0x1.110e22p-7F, -0x1.9f4ccap-13F,
                                            0x1.5bb326p-19F};
/// Sampled error 2^-59.7
inline constexpr double besselSineTail[] = {
    -0x1.5555555555554p-3,  0x1.1111111111031p-7,  -0x1.a01a01a00cfc5p-13, 0x1.71de3a4f7b98ap-19,
    -0x1.ae645379b84aap-26, 0x1.61237ace2ab9fp-33, -0x1.ae2f4c6379927p-41, 0x1.862f3p-49};
inline constexpr float besselfPiHigh = 0x1.921fb6p1F;
inline constexpr float besselfPiLow = -0x1.777a5cp-24F;
inline constexpr double besselPiHigh = 0x1.921fb54442d18p1;
inline constexpr double besselPiLow = 0x1.1a62633145c07p-53;
inline constexpr double besselInversePi = 0x1.45f306dc9c883p-2;
inline constexpr double besselHalfRootOfTwo = 0x1.6a09e667f3bcdp-1;

} // namespace xvcc::math

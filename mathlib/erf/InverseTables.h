// Generated from InverseTables.sollya by scripts/generate-coefficients. Do not edit.
#pragma once

namespace xvcc::math {

inline constexpr float erfinvfStart = 0x1.c5bf8ap-1F;
inline constexpr float erfinvfSlope = -0x1.6p-3F;
/// erfinv(x)/x = start + t·(slope + numerator(t)/denominator(t)), t = log2(1 - x²).
/// Sampled error 2^-24.7
inline constexpr float erfinvfNumerator[] = {0x1.6a47eep-11F, 0x1.45a36cp-12F, 0x1.54905p-15F,
                                             0x1.99d514p-22F, 0x1.b3d74p-23F};
inline constexpr float erfinvfDenominator[] = {0x1p-4F,          -0x1.af1138p-9F, 0x1.e05026p-11F,
                                               -0x1.11df9cp-15F, 0x1.026a9ep-19F, 0x1.02fe8ap-28F};
/// Sampled error 2^-24.7
inline constexpr float erfinvfCutOffNumerator[] = {0x1.6a47dp-11F, 0x1.45af56p-12F, 0x1.54bc2p-15F,
                                                   0x1.9ca43ap-22F, 0x1.b3c03ap-23F};
inline constexpr float erfinvfCutOffDenominator[] = {
    0x1p-4F, -0x1.ae873ap-9F, 0x1.e0404cp-11F, -0x1.116d68p-15F, 0x1.027362p-19F, 0x1.0368ap-28F};
inline constexpr float erfcinvfCentralLimit = -0x1.2p3F;
/// Sampled error 2^-27.1
inline constexpr float erfcinvfCentral[] = {-0x1.d203b6p-4F, -0x1.495bb4p-3F,  0x1.6bb88ap-8F,
                                            0x1.98df86p-11F, -0x1.c72094p-16F, -0x1.8cf82ep-18F,
                                            0x1.be25a2p-21F, 0x1.eb6798p-23F,  0x1.679086p-26F,
                                            0x1.fd443p-31F,  0x1.272cdep-36F};
/// Sampled error 2^-27.3
inline constexpr float erfcinvfCutOffCentral[] = {
    -0x1.d203b6p-4F,  -0x1.495bb6p-3F,  0x1.6bb7cp-8F,   0x1.98d32ep-11F,
    -0x1.c88104p-16F, -0x1.8fa638p-18F, 0x1.b7fd6ap-21F, 0x1.e71e6p-23F,
    0x1.640392p-26F,  0x1.f6d43cp-31F,  0x1.2242d8p-36F};
inline constexpr float normcdfinvfCentralLimit = -0x1.6p3F;
/// Sampled error 2^-23.6
inline constexpr float normcdfinvfCentral[] = {
    0x1.acb508p0F,   -0x1.7c11b6p-2F, 0x1.90cdf6p-6F, 0x1.070614p-11F, -0x1.1e7c06p-12F,
    0x1.bdb02ep-19F, 0x1.90d85ep-18F, 0x1.5c7c5p-21F, 0x1.00e432p-25F, 0x1.252494p-31F};
inline constexpr double erfinvCentralLimit = 0x1.44e52p-9;
/// erfinv(x)/x = 1 + start + w·numerator(w)/denominator(w), where w = -log(1 - x²).
inline constexpr double erfinvCentralStart = -0x1.d203b725884abp-4;
/// Sampled error 2^-58.0
inline constexpr double erfinvCentralNumerator[] = {
    0x1.db29fb2fee5f1p-3,  0x1.10e4f7b032b78p-5,  0x1.7524b64ce1678p-7,
    0x1.43a044bb3e9f9p-10, 0x1.6249e491af4dcp-13, 0x1.961ef41c4484p-17,
    0x1.85f7cf2abf593p-21, 0x1.7364b3370112p-26,  0x1.7671d95f7a3f8p-33};
inline constexpr double erfinvCentralDenominator[] = {0x1p0,
                                                      0x1.8034cbcc71369p-4,
                                                      0x1.be44afb0034e7p-5,
                                                      0x1.0d08d62571c58p-8,
                                                      0x1.e3e1b8277c018p-11,
                                                      0x1.a3e1b4147e5c1p-15,
                                                      0x1.41e8802717ac8p-18,
                                                      0x1.29ac6b5eed0dp-23,
                                                      0x1.b1b8a2ac6b3d3p-29};
inline constexpr float erfinvfTailSlope = 0x1.aa449ap-1F;
/// Sampled error 2^-25.4
inline constexpr float erfinvfTailNumerator[] = {0x1.1d046p-1F, -0x1.60ec12p-1F, 0x1.f624acp-3F,
                                                 0x1.410a4ep-8F, -0x1.b011b6p-15F};
inline constexpr float erfinvfTailDenominator[] = {0x1p0F, -0x1.2abc8ap0F, 0x1.5894cap-2F,
                                                   0x1.4f3368p-3F, 0x1.1cfb42p-14F};
inline constexpr double erfinvTailLimit = 0x1.2p5;
inline constexpr double erfinvTailOrigin = 0x1p2;
inline constexpr double erfinvTailSlope = 0x1p0;
/// Sampled error 2^-54.8
inline constexpr double erfinvTailNumerator[] = {
    0x1.481f8bb2dc157p-3,   0x1.b2c9caa66d4eap-3,   0x1.271e7594715b4p-3,   0x1.bdf2270eacadfp-5,
    0x1.20807ff127e3ep-7,   -0x1.1526080701838p-9,  -0x1.a8dae83ca762fp-10, -0x1.c6fb4e6c2aad2p-12,
    -0x1.f09ecc38a3182p-15, -0x1.bf8c81c60c76dp-19, -0x1.b43f51fa152a8p-27};
inline constexpr double erfinvTailDenominator[] = {0x1p0,
                                                   0x1.62640e5a4ba19p0,
                                                   0x1.fa82e1b184062p-1,
                                                   0x1.9d97b800637abp-2,
                                                   0x1.4c28d123e2cd1p-4,
                                                   -0x1.15df213177784p-7,
                                                   -0x1.657727593636ep-7,
                                                   -0x1.c755a25881f1fp-9,
                                                   -0x1.31931b594d068p-11,
                                                   -0x1.acf44b96410b6p-15,
                                                   -0x1.b4d8e6a570232p-20};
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
inline constexpr double rootOfTwoLow = -0x1.bdd34p-54;

} // namespace xvcc::math

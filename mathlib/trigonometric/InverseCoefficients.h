// Generated from InverseCoefficients.sollya by scripts/generate-coefficients. Do not edit.
#pragma once

namespace xvcc::math {

/// asin(y)/y = 1 + d·P(d), where d = 1 - sqrt(1 - y²).
/// Relative error 2^-26.3
inline constexpr float floatAsinTail[] = {0x1.5555bap-2F, 0x1.10f256p-3F,  0x1.da8426p-5F,
                                          0x1.4d619p-6F,  0x1.e69926p-6F,  -0x1.0f996p-5F,
                                          0x1.9fa94cp-5F, -0x1.0a81d2p-5F, 0x1.6dbf6ep-7F};
/// 2·asin(sqrt(u)/2)/sqrt(u) = 1 + u·P(u), up to 2 for float and 1 for double.
/// Relative error 2^-25.9
inline constexpr float floatArcTail[] = {0x1.555696p-5F,  0x1.32ba86p-8F,  0x1.7cef0ap-11F,
                                         0x1.0cb86ep-14F, 0x1.3b1922p-14F, -0x1.7b0f5ep-16F,
                                         0x1.c7c06ap-18F};
/// Relative error 2^-55.9
inline constexpr double doubleArcTail[] = {
    0x1.555555555539p-5,   0x1.333333336e80fp-8,  0x1.6db6db427a4f8p-11,  0x1.f1c72c38fb342p-14,
    0x1.6e89f440197a7p-16, 0x1.1c6be1a687738p-18, 0x1.c6fdc1aaa5333p-21,  0x1.8ec2fca604435p-23,
    0x1.abcf5cd7c44fp-26,  0x1.3ff4a990b2876p-26, -0x1.09d32833a0d88p-28, 0x1.056d6c8139f23p-29};
/// atan(z) = z + z³·P(z²), up to 1 for float and about 1/32 for double.
/// Relative error 2^-25.8
inline constexpr float floatAtanTail[] = {-0x1.5554dcp-2F, 0x1.9978eep-3F,  -0x1.230abp-3F,
                                          0x1.b4dfdcp-4F,  -0x1.3553f4p-4F, 0x1.61f756p-5F,
                                          -0x1.0c23fep-6F, 0x1.7ec1c4p-9F};
/// Relative error 2^-62.0
inline constexpr double doubleAtanTail[] = {-0x1.55555555554ep-2, 0x1.99999997738b2p-3,
                                            -0x1.24923p-3, 0x1.c633cp-4};
inline constexpr double shortHalfPiLow = 0x1.1a626p-54;
/// Their product is pi to 34 bits.
inline constexpr float floatPiFactors[] = {0x1.017p0F, 0x1.8fe0e2p1F};
/// atan(c) and pi - atan(c), for 0 and each c of four significant bits from 1/32 to 32.
inline constexpr double atanOfNode[][82] = {
    {0.0,
     0x1.ffd55bba97625p-6,
     0x1.1fe1a5c2ec497p-5,
     0x1.3fd65f169c9d9p-5,
     0x1.5fc89a5fa3b2dp-5,
     0x1.7fb818430da2ap-5,
     0x1.9fa49986984dfp-5,
     0x1.bf8ddf139c444p-5,
     0x1.df73a9f9f1882p-5,
     0x1.ff55bb72cfdeap-5,
     0x1.1f86dbf082d59p-4,
     0x1.3f59f0e7c559dp-4,
     0x1.5f2324fd2d7b2p-4,
     0x1.7ee182602f10fp-4,
     0x1.9e94153cfdcf1p-4,
     0x1.be39ebe6f07c3p-4,
     0x1.ddd21701eba6ep-4,
     0x1.fd5ba9aac2f6ep-4,
     0x1.1e1fafb043727p-3,
     0x1.3d6eee8c6626cp-3,
     0x1.5c9811e3ec26ap-3,
     0x1.7b97b4bce5b02p-3,
     0x1.9a6a8e96c8626p-3,
     0x1.b90d7529260a2p-3,
     0x1.d77d5df205736p-3,
     0x1.f5b75f92c80ddp-3,
     0x1.18bf5a30bf178p-2,
     0x1.362773707ebccp-2,
     0x1.530ad9951cd4ap-2,
     0x1.6f61941e4def1p-2,
     0x1.8b24d394a1b25p-2,
     0x1.a64eec3cc23fdp-2,
     0x1.c0db4c94ec9fp-2,
     0x1.dac670561bb4fp-2,
     0x1.0657e94db30dp-1,
     0x1.1e00babdefeb4p-1,
     0x1.345f01cce37bbp-1,
     0x1.4978fa3269ee1p-1,
     0x1.5d58987169b18p-1,
     0x1.700a7c5784634p-1,
     0x1.819d0b7158a4dp-1,
     0x1.921fb54442d18p-1,
     0x1.b034f38649c88p-1,
     0x1.cac7c57846f9ep-1,
     0x1.e24dd44c855d1p-1,
     0x1.f730bd281f69bp-1,
     0x1.04e67277a01d7p0,
     0x1.0d38f2c5ba09fp0,
     0x1.14b1dd5f90ce1p0,
     0x1.1b6e192ebbe44p0,
     0x1.270ef55a53a25p0,
     0x1.30b6d796a4da8p0,
     0x1.38d6a6ce13353p0,
     0x1.3fc176b7a856p0,
     0x1.45b54837351ap0,
     0x1.4ae10fc6589a5p0,
     0x1.4f68dea672617p0,
     0x1.5368c951e9cfdp0,
     0x1.5a25052114e6p0,
     0x1.5f97315254857p0,
     0x1.6414d44094c7cp0,
     0x1.67d8863bc99bdp0,
     0x1.6b0bae830c07p0,
     0x1.6dcc57bb565fdp0,
     0x1.7030cf9403197p0,
     0x1.7249faa996a21p0,
     0x1.75cbad2a40bd5p0,
     0x1.789bd2c160054p0,
     0x1.7aea38c1acbd1p0,
     0x1.7cd6f6dc59db4p0,
     0x1.7e7862aa0157cp0,
     0x1.7fde80870c2ap0,
     0x1.811518cde39a6p0,
     0x1.82250768ac529p0,
     0x1.83ea8edb40f72p0,
     0x1.8555a2787981fp0,
     0x1.867ed918ab138p0,
     0x1.87769eb8e956bp0,
     0x1.884855a158b25p0,
     0x1.88fc218ace9dbp0,
     0x1.8997fbb8b19cp0,
     0x1.8a205fd55874p0},
    {0x1.921fb54442d18p1, 0x1.8e200a8ccda2cp1, 0x1.8da02ead37206p1, 0x1.8d205bc7e85f1p1,
     0x1.8ca092dac442cp1, 0x1.8c20d4e3369bp1,  0x1.8ba122de28705p1, 0x1.8b217dc7f4607p1,
     0x1.8aa1e69c5b0b6p1, 0x1.8a225e5677921p1, 0x1.89237e64bebadp1, 0x1.8824e5bd04a6bp1,
     0x1.87269c1c5965bp1, 0x1.8628a9314159p1,  0x1.852b149a5ae31p1, 0x1.842de5e50b4dap1,
     0x1.8331248c33745p1, 0x1.8234d7f6ecb9dp1, 0x1.803dba493e9a6p1, 0x1.7e48c65b7c6f2p1,
     0x1.7c563426040f2p1, 0x1.7a6639f874768p1, 0x1.78790c5ad64b6p1, 0x1.768eddf1b070ep1,
     0x1.74a7df65227a5p1, 0x1.72c43f4b1650ap1, 0x1.6f07c9fe2aee9p1, 0x1.6b5ac6d632f9fp1,
     0x1.67be5a119f36fp1, 0x1.643382c07913ap1, 0x1.60bb1ad1ae9b4p1, 0x1.5d55d7bcaa899p1,
     0x1.5a044bb1a53dap1, 0x1.56c6e7397f5aep1, 0x1.5089baf0d60e4p1, 0x1.4a9f8694c6d6bp1,
     0x1.4507f4d109f29p1, 0x1.3fc176b7a856p1,  0x1.3ac98f27e8652p1, 0x1.361d162e61b8bp1,
     0x1.31b87267eca85p1, 0x1.2d97c7f3321d2p1, 0x1.26127862b05f6p1, 0x1.1f6dc3e631131p1,
     0x1.198c4031217a4p1, 0x1.145385fa3af71p1, 0x1.0fac7c0872c2dp1, 0x1.0b833be165cc9p1,
     0x1.07c6c6947a6a8p1, 0x1.0468a8ace4df6p1, 0x1.fd30752e3200cp0, 0x1.f38892f1e0c88p0,
     0x1.eb68c3ba726dep0, 0x1.e47df3d0dd4d1p0, 0x1.de8a22515089p0,  0x1.d95e5ac22d08cp0,
     0x1.d4d68be213419p0, 0x1.d0d6a1369bd34p0, 0x1.ca1a656770bdp0,  0x1.c4a83936311dap0,
     0x1.c02a9647f0db5p0, 0x1.bc66e44cbc074p0, 0x1.b933bc05799c1p0, 0x1.b67312cd2f434p0,
     0x1.b40e9af48289ap0, 0x1.b1f56fdeef00fp0, 0x1.ae73bd5e44e5bp0, 0x1.aba397c7259ddp0,
     0x1.a95531c6d8e5fp0, 0x1.a76873ac2bc7cp0, 0x1.a5c707de844b5p0, 0x1.a460ea0179791p0,
     0x1.a32a51baa208bp0, 0x1.a21a631fd9508p0, 0x1.a054dbad44abep0, 0x1.9ee9c8100c211p0,
     0x1.9dc0916fda8f8p0, 0x1.9cc8cbcf9c4c6p0, 0x1.9bf714e72cf0bp0, 0x1.9b4348fdb7055p0,
     0x1.9aa76ecfd407p0,  0x1.9a1f0ab32d2f1p0},
};

} // namespace xvcc::math

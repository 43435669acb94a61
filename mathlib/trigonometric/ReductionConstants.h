// Generated from ReductionConstants.sollya by scripts/generate-coefficients. Do not edit.
#pragma once

namespace xvcc::math {

inline constexpr float floatPiParts[] = {0x1.921fb4p1F, 0x1.4442dp-23F, 0x1.84698ap-47F};
inline constexpr double doublePiParts[] = {0x1.921fb54442d18p1, 0x1.1a62633145c06p-53,
                                           0x1.c1cd129024e09p-106};
inline constexpr double inversePi = 0x1.45f306dc9c883p-2;
/// 1/(2 pi), 32 bits at a time, starting with its integer part.
inline constexpr unsigned turnsPerRadian[] = {
    0,          683565275,  2475754826, 2131351028, 2102212464, 920167782,  1326507024, 2140428522,
    4155437400, 1841896334, 2425582776, 26364858,   2188665991, 1065843399, 743074255,  3122695549,
    1269748001, 979835913,  2904022928, 1315206542, 1624559229, 656480226,  4018031118, 3355321855,
    4152452611, 4224435298, 3598883655, 3679297459, 3388129901, 3553726425, 2811755147, 1565126321,
    4210654302, 3477196413, 3801392314, 2600392684, 1206081346, 360762385,
};

} // namespace xvcc::math

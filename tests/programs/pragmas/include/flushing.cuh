// `ftz` is the easiest setting to see, so it stands for the policy in tests of where that holds.
#pragma once

#include "check.cuh"

constexpr float kTiny = 0x1p-130F;

#define FLUSHED(value) EXPECT_BITS(value, 0)
#define KEPT(value) EXPECT_BITS(value, to_bits(kTiny))
/// An operation whose result is `kTiny` unless it flushes.
#define PROBE (IN(kTiny) * IN(1.F))

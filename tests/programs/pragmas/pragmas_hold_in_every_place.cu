// flags: -std=c++20
// flags: -std=c++20 -G -rdc=true
// needs: ftz(off) reassociate(off)
//
// Places that are easy to miss: last statements, jumps, implicit code, and functions that the code
// generator emits early.
#include "include/flushing.cuh"

#include <compare>

#define FLUSHING(...)                                                                              \
  _Pragma("xvcc push") _Pragma("xvcc fp ftz(on)") __VA_ARGS__ _Pragma("xvcc pop")

__device__ volatile float tiny = kTiny;
__device__ volatile float one = 1;
__device__ float result;

__device__ void nestedLastBlocks(Log *out) {
  {
    {
#pragma xvcc fp ftz(on)
      FLUSHED(PROBE);
    }
  }
}

__device__ void lastExpression(float &x) { x FLUSHING(*=) one; }
__device__ void lastStatementExpression(float &x) {
  ({ FLUSHING(x *= one;) });
}
template <int> __device__ void lastBlockOfTemplate() {
  {
#pragma xvcc fp ftz(on)
    result = tiny * one;
  }
}

struct Scoped {
  Log *out;
  __device__ explicit Scoped(Log *out) : out(out) {
    {
#pragma xvcc fp ftz(on)
      FLUSHED(PROBE);
    }
  }
  __device__ ~Scoped() { KEPT(PROBE); }
};

__global__ void lastStatements(Log *out) {
  nestedLastBlocks(out);
  float x = tiny;
  lastExpression(x);
  FLUSHED(x);
  x = tiny;
  lastStatementExpression(x);
  FLUSHED(x);
  result = 1;
  lastBlockOfTemplate<0>();
  FLUSHED(result);
  [&](auto) {
    {
#pragma xvcc fp ftz(on)
      FLUSHED(PROBE);
    }
  }(0);
  {
#pragma xvcc fp ftz(on)
    Scoped scoped(out);
    FLUSHED(PROBE);
  }
}

__global__ void jumps(Log *out) {
  for (int choice = 0; choice < IN(3); ++choice) {
    switch (choice) {
    case 0:
      KEPT(PROBE);
      break;
#pragma xvcc fp ftz(on)
    [[likely]] case 1:
      FLUSHED(PROBE);
      break;
    default:
    [[unlikely]] case 2:
      FLUSHED(PROBE);
    }
  }

  // Only the body leads to these conditions.
  float seen = 0;
  goto inWhile;
  while ((seen = PROBE) < 0) {
#pragma xvcc fp ftz(on)
  inWhile:
    FLUSHED(PROBE);
  }
  KEPT(seen);
  goto inFor;
  for (; (seen = PROBE) < 0;) {
#pragma xvcc fp ftz(on)
  inFor:
    FLUSHED(PROBE);
  }
  KEPT(seen);
  goto inEndless;
  for (;;) {
    KEPT(PROBE);
    break;
#pragma xvcc fp ftz(on)
  inEndless:
    FLUSHED(PROBE);
  }

  int rounds = 0;
  while (const uint64_t bits = rounds++ < 2 ? to_bits(PROBE) : 0) {
#pragma xvcc fp ftz(on)
    EXPECT(bits, to_bits(kTiny));
  }
  EXPECT(rounds, 3);
}

namespace flushing {
#pragma xvcc fp ftz(on)
struct Aggregate {
  float value = tiny * one;
  float pair[2] = {tiny * one, tiny *one};
};
struct Inherited {
  float value;
  __device__ explicit Inherited(int, float value = tiny * one) : value(value) {}
};
struct Compared {
  float value;
  friend auto operator<=>(const Compared &, const Compared &) = default;
};
} // namespace flushing

template <class T> constexpr T zero = 0;

struct Heir : flushing::Inherited {
  using Inherited::Inherited;
  float own = FLUSHING(tiny * one);
  float kept = tiny * one;
};

struct Initialised : flushing::Inherited {
  float before, inside, after;
  __device__ Initialised()
      : Inherited(0, FLUSHING(tiny * one)), before(tiny * one), FLUSHING(inside(tiny * one)),
        after(tiny * one) {}
  __device__ explicit Initialised(float) : Initialised() {}
};

__global__ void implicitCode(Log *out) {
  flushing::Aggregate grid[20][30] = {};
  FLUSHED(grid[IN(19)][IN(29)].value);
  FLUSHED(grid[IN(19)][IN(29)].pair[1]);
  flushing::Aggregate listed[30](flushing::Aggregate{1});
  FLUSHED(listed[IN(29)].value);
  auto [first, second] = flushing::Aggregate{}.pair;
  FLUSHED(first + second);

  Heir heir(0);
  FLUSHED(heir.value);
  FLUSHED(heir.own);
  KEPT(heir.kept);
  Initialised initialised(0.F);
  FLUSHED(initialised.value);
  KEPT(initialised.before);
  FLUSHED(initialised.inside);
  KEPT(initialised.after);
  EXPECT(flushing::Compared{tiny} == flushing::Compared{0}, true);
  EXPECT(flushing::Compared{tiny} > flushing::Compared{0}, false);
  // clang-format off
  FLUSHING(EXPECT(zero<float>>-tiny, false);)
  // clang-format on

  // A conversion belongs to the operation whose result it converts.
  double kept = FLUSHING(tiny) * one;
  EXPECT(kept, kTiny);
  double flushed = FLUSHING(tiny);
  EXPECT(flushed, 0);
  float captured = [value = FLUSHING(tiny * one)] { return value; }();
  FLUSHED(captured);
  float (*pointer)(float) = [](auto x) { return FLUSHING(x * one); };
  FLUSHED(IN(pointer)(tiny));
}

#pragma xvcc push
#pragma xvcc fp ftz(on)
__host__ __device__ float onBothSides(float x, float y) { return x * y; }
template <class T> __host__ __device__ T instantiated(T x, T y) { return x * y; }
template __host__ __device__ float instantiated(float, float);
template <class T> struct Instantiated {
  __host__ __device__ T product(T x, T y) { return x * y; }
};
template struct Instantiated<float>;
extern "C" {
__device__ float inC(float x, float y) { return x * y; }
}
struct Befriending {
  friend __global__ void befriended(Log *out) { FLUSHED(PROBE); }
};
__global__ void befriended(Log *out);
#pragma xvcc pop

__global__ void emittedEarly(Log *out) {
  FLUSHED(onBothSides(tiny, one));
  FLUSHED(instantiated<float>(tiny, one));
  FLUSHED(Instantiated<float>().product(tiny, one));
  FLUSHED(inC(tiny, one));
}

// clang's pragmas outlive these braces, whatever stands before them.
// clang-format off
extern "C" _Pragma("xvcc fp fmad(on)") {
#pragma STDC FP_CONTRACT OFF
}
// clang-format on
__global__ void afterLinkage(Log *out) {
  EXPECT(IN(1 + 0x3p-13F) * IN(1 + 0x2p-13F) - IN(1 + 0x5p-13F), 0x8p-26F);
}

int main() {
  RUN(afterLinkage);
  RUN(lastStatements);
  RUN(jumps);
  RUN(implicitCode);
  RUN(emittedEarly);
  RUN(befriended);
  return finish();
}

// flags:
// flags: -G
// needs: ftz(off)
//
// An operation has the policy of the place where it is written.
#include "include/flushing.cuh"

#define NAME includedPlain
#define END_FLUSHING
#include "include/inherits.cuh"
__device__ float afterInclude(Log *out) { return PROBE; }

#pragma xvcc push
#pragma xvcc fp ftz(on)
#define NAME includedFlushing
#undef END_FLUSHING
#include "include/inherits.cuh"
__device__ float afterSecondInclude(Log *out) { return PROBE; }
#pragma xvcc pop

// The same definitions under each policy.
#define DEFINITIONS                                                                                \
  __device__ __forceinline__ float inlined(float x, float y) { return x * y; }                     \
  __device__ __noinline__ float called(float x, float y) { return x * y; }                         \
  template <class T> __device__ T generic(T x, T y) { return x * y; }                              \
  __host__ __device__ constexpr float constant(float x, float y) { return x * y; }                 \
  __device__ float byDefault(float x = tiny * one) { return x; }                                   \
  __device__ float byReference(const float2 &x = {tiny * one, 0}) { return x.x; }                  \
  struct Number {                                                                                  \
    float value;                                                                                   \
    __device__ Number operator*(Number other) const { return {value * other.value}; }              \
  };                                                                                               \
  struct Base {                                                                                    \
    __device__ virtual float get() const { return tiny * one; }                                    \
  };                                                                                               \
  struct Aggregate {                                                                               \
    float value = tiny * one;                                                                      \
  };                                                                                               \
  template <class T> struct Constructed {                                                          \
    __device__ Constructed(T x, T y) : value(x * y) {}                                             \
    T value;                                                                                       \
  };                                                                                               \
  template <class F> __device__ float apply(F function) { return function(tiny, one); }            \
  __device__ auto makeLambda() {                                                                   \
    return [](auto x, auto y) { return x * y; };                                                   \
  }

__device__ volatile float tiny = kTiny;
__device__ volatile float one = 1;

namespace flushing {
#pragma xvcc fp ftz(on)
DEFINITIONS
struct Empty {
  __device__ Empty();
  float value;
};
// NOLINTNEXTLINE(modernize-use-equals-default): `__shared__` allows an empty constructor.
__device__ Empty::Empty() {}
} // namespace flushing
namespace keeping {
DEFINITIONS
}

#define USE_ALL(space, EXPECTED)                                                                   \
  EXPECTED(space::inlined(tiny, one));                                                             \
  EXPECTED(space::called(tiny, one));                                                              \
  EXPECTED(space::generic<float>(tiny, one));                                                      \
  EXPECTED(space::constant(tiny, one));                                                            \
  EXPECTED(space::byDefault());                                                                    \
  EXPECTED(space::byReference());                                                                  \
  EXPECTED((space::Number{tiny} * space::Number{one}).value);                                      \
  EXPECTED(space::Base().get());                                                                   \
  EXPECTED(space::Aggregate().value);                                                              \
  EXPECTED(space::Aggregate{}.value);                                                              \
  EXPECTED(([&] {                                                                                  \
    space::Aggregate filled[40] = {};                                                              \
    return filled[IN(39)].value;                                                                   \
  }()));                                                                                           \
  EXPECTED(space::Constructed<float>(tiny, one).value);                                            \
  EXPECTED(space::makeLambda()(IN(kTiny), IN(1.F)));

__global__ void definitions(Log *out) {
  USE_ALL(flushing, FLUSHED)
  KEPT(keeping::inlined(flushing::byDefault() + kTiny, one));
  KEPT(flushing::apply([](float x, float y) { return x * y; }));
#pragma xvcc fp ftz(on)
  USE_ALL(keeping, KEPT)
  FLUSHED(keeping::byDefault() * one);
  FLUSHED(keeping::apply([](float x, float y) { return x * y; }));
  float (*pointer)(float, float) = [](float x, float y) { return x * y; };
  FLUSHED(IN(pointer)(tiny, one));
  __shared__ flushing::Empty shared;
  shared.value = PROBE;
  FLUSHED(shared.value);
}

struct Members {
  float before = tiny * one;
#pragma xvcc push
#pragma xvcc fp ftz(on)
  float inside = tiny * one;
  // A method's body is parsed at the end of its class.
  __device__ float early() const { return tiny * one; }
#pragma xvcc pop
  float written;
  __device__ Members() : written(tiny * one) {}
  __device__ float late() const { return tiny * one; }
#pragma xvcc fp ftz(on)
};
__device__ float afterClass(Log *out) { return PROBE; }

template <int N> __device__ float instantiatedEarly(float x) {
  for (int i = 0; i < N; ++i) {
#pragma xvcc fp ftz(on)
    x = keeping::byDefault() * one;
  }
  return x * one;
}
template __device__ float instantiatedEarly<1>(float);

#define FLUSHING(code) _Pragma("xvcc push") _Pragma("xvcc fp ftz(on)") code _Pragma("xvcc pop")

__global__ void scopes(Log *out) {
  KEPT(includedPlain(out));
  KEPT(afterInclude(out));
  FLUSHED(includedFlushing(out));
  FLUSHED(afterSecondInclude(out));
  KEPT(afterClass(out));
  Members members;
  KEPT(members.before);
  FLUSHED(members.inside);
  KEPT(members.written);
  FLUSHED(members.early());
  KEPT(members.late());
  KEPT(instantiatedEarly<0>(tiny));
  FLUSHED(instantiatedEarly<1>(tiny));
  FLUSHED(instantiatedEarly<2>(tiny));
  {
    KEPT(PROBE);
#pragma xvcc fp ftz(on) ftz(off) ftz(on)
    FLUSHED(PROBE);
    {
#pragma xvcc fp precise
      KEPT(PROBE);
#pragma xvcc push
    }
    FLUSHED(PROBE);
    // A constant expression has no policy.
    constexpr float constant = flushing::constant(kTiny, 1);
    KEPT(constant);
  }
  KEPT(PROBE);

  // One expression under two policies is two operations, even in one statement.
  float x = tiny;
  float y = one;
  FLUSHING(float first = x * y;)
  float second = x * y;
  FLUSHED(first);
  KEPT(second);
  float sum = FLUSHING(x * y) + x * y;
  KEPT(sum);
  float afterStatements = ({
                            FLUSHING(float inner = x * y;)
                            inner;
                          }) +
                          x * y;
  KEPT(afterStatements);
}

__global__ void controlFlow(Log *out) {
  float step = 0;
  float body = 0;
  for (int i = 0; i < IN(2); ++i, step = PROBE) {
#pragma xvcc fp ftz(on)
    body = PROBE;
    if (i == 1)
      continue;
  }
  KEPT(step);
  FLUSHED(body);

  int rounds = 0;
  do {
#pragma xvcc fp ftz(on)
    ++rounds;
  } while (to_bits(PROBE) != 0 && rounds < 3);
  EXPECT(rounds, 3);
  while (to_bits(PROBE) != 0 && rounds < 5)
    FLUSHING(rounds += 1 + (to_bits(PROBE) != 0) * 8;)
  EXPECT(rounds, 5);

  // The product is invariant, and keeps its policy when it leaves the loop.
  float x = tiny;
  float y = one;
  float values[2];
#pragma unroll
  for (float &value : values)
    FLUSHING(value = x * y;)
  FLUSHED(values[1]);

  if (IN(false))
    KEPT(PROBE);
  else
    FLUSHING(FLUSHED(PROBE);)
  KEPT(PROBE);

  for (int choice = 0; choice < IN(3); ++choice) {
    switch (choice) {
    case 0:
      KEPT(PROBE);
#pragma xvcc push
#pragma xvcc fp ftz(on)
      [[fallthrough]];
    case 1:
      FLUSHED(PROBE);
#pragma xvcc pop
      [[fallthrough]];
    default:
      float declared = PROBE;
      KEPT(declared);
    }
  }

  if (IN(true))
    goto inside;
  {
#pragma xvcc fp ftz(on)
    rounds = 0;
  inside:
    FLUSHED(PROBE);
  }
  KEPT(PROBE);
}

int main() {
  RUN(definitions);
  RUN(scopes);
  RUN(controlFlow);
  // Host code has no policy.
#pragma xvcc fp ftz(on)
  expect_equal("on the host", to_bits(flushing::constant(opaque(kTiny), opaque(1.F))),
               to_bits(kTiny));
  return finish();
}

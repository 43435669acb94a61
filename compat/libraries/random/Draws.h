// cuRAND's host API takes turns among many states, each at the start of a subsequence. In its turn
// a state gives a group of numbers. This is one state's part, for a kernel or for the host.
#pragma once

#include <curand_kernel.h>

#include <type_traits>

namespace xvcc::libraries {

enum class Distribution { Bits, Uniform, Normal, LogNormal, Poisson };

struct States {
  void *first;
  unsigned count;
};

struct Seeding {
  States states;
  unsigned long long seed;
  /// How many turns have gone by. Each is taken to have used `wordsPerTurn`.
  unsigned long long turns;
  unsigned wordsPerTurn;
};

struct Draws {
  States states;
  unsigned firstState;
  unsigned groupSize;
  /// The numbers of the first group that an earlier call has given.
  unsigned skipped;
  Distribution distribution;
  bool isDouble;
  double mean, deviation;
  void *output;
  size_t count;
};

template <class State> __host__ __device__ void seedOne(const Seeding &seeding, size_t index) {
  auto [first, count] = seeding.states;
  unsigned long long turns = seeding.turns / count + (index < seeding.turns % count);
  curand_init(seeding.seed, index, turns * seeding.wordsPerTurn,
              static_cast<State *>(first) + index);
}

template <class Real, class State>
__host__ __device__ Real drawReal(const Draws &draws, State &state) {
  constexpr bool isDouble = sizeof(Real) == sizeof(double);
  if (draws.distribution == Distribution::Uniform) {
    if constexpr (isDouble && std::is_same_v<State, curandStatePhilox4_32_10_t>)
      return __uniform53(&state);
    return isDouble ? curand_uniform_double(&state) : curand_uniform(&state);
  }
  Real normal = isDouble ? curand_normal_double(&state) : curand_normal(&state);
  normal = fma(normal, static_cast<Real>(draws.deviation), static_cast<Real>(draws.mean));
  return draws.distribution == Distribution::LogNormal ? exp(normal) : normal;
}

template <class State> __host__ __device__ void drawFromOne(const Draws &draws, size_t turn) {
  auto [first, count] = draws.states;
  State &kept = static_cast<State *>(first)[(draws.firstState + turn) % count];
  size_t end = draws.skipped + draws.count;
  for (; turn * draws.groupSize < end; turn += count) {
    State state = kept;
    for (size_t place = turn * draws.groupSize; place < (turn + 1) * draws.groupSize; ++place) {
      auto give = [&]<class Number>(Number number) {
        if (place >= draws.skipped && place < end)
          static_cast<Number *>(draws.output)[place - draws.skipped] = number;
      };
      if (draws.distribution == Distribution::Bits)
        give(curand(&state));
      else if (draws.distribution == Distribution::Poisson)
        give(curand_poisson(&state, draws.mean));
      else if (draws.isDouble)
        give(drawReal<double>(draws, state));
      else
        give(drawReal<float>(draws, state));
    }
    // A group that is not used up is drawn again by the next call. Only Poisson's leave a spare.
    state.boxmuller_flag_double = 0;
    if ((turn + 1) * draws.groupSize <= end)
      kept = state;
  }
}

} // namespace xvcc::libraries

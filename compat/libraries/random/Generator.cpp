#include "compat/libraries/random/Generator.h"

#include "compat/libraries/common/Device.h"

#include <utility>

namespace xvcc::libraries {

struct Generator::Kind {
  template <class State>
  static constexpr Kind of(const char *name, unsigned states, unsigned legacyStates,
                           unsigned wordsPerTurn) {
    return {name,          states,         legacyStates,      wordsPerTurn,
            sizeof(State), seedOne<State>, drawFromOne<State>};
  }

  static const Kind &named(curandRngType_t type) {
    static constexpr Kind xorwow = of<curandStateXORWOW_t>("Xorwow", 4096, 4096, 1),
                          philox = of<curandStatePhilox4_32_10_t>("Philox", 65536, 65536, 4),
                          mrg = of<curandStateMRG32k3a_t>("Mrg", 81920, 4096, 1);
    if (type == CURAND_RNG_PSEUDO_DEFAULT || type == CURAND_RNG_PSEUDO_XORWOW)
      return xorwow;
    if (type != CURAND_RNG_PSEUDO_PHILOX4_32_10 && type != CURAND_RNG_PSEUDO_MRG32K3A)
      throw Failure{CURAND_STATUS_TYPE_ERROR, "off NVIDIA there are only XORWOW, Philox and "
                                              "MRG32k3a, and no Mersenne Twister or Sobol"};
    return type == CURAND_RNG_PSEUDO_MRG32K3A ? mrg : philox;
  }

  /// In the names of its kernels.
  const char *name;
  unsigned states, legacyStates;
  unsigned wordsPerTurn;
  size_t stateBytes;
  void (*seed)(const Seeding &, size_t);
  void (*draw)(const Draws &, size_t);
};

Generator::Generator(curandRngType_t type, bool isOnHost)
    : kind(Kind::named(type)), isOnHost(isOnHost), stateCount(kind.states) {}

// The others go on from where they are. Philox moves its offset by one for each group that it gave.
void Generator::forgetStates() {
  areSeeded = false;
  if (unsigned group = kind.wordsPerTurn; group > 1) {
    start += position / group - start / group;
    position = start != 0 ? start : position % group;
  }
}

void Generator::setSeed(unsigned long long value) {
  if (std::exchange(seed, value) != value)
    forgetStates();
}

void Generator::seedAgain(cudaStream_t stream) {
  forgetStates();
  seedStates(stream);
}

void Generator::setOffset(unsigned long long offset) {
  start = position = offset;
  areSeeded = false;
}

void Generator::setOrdering(curandOrdering_t value) {
  if (value == CURAND_ORDERING_PSEUDO_SEEDED)
    throw Failure{CURAND_STATUS_OUT_OF_RANGE,
                  "there is no CURAND_ORDERING_PSEUDO_SEEDED off NVIDIA"};
  require(value >= CURAND_ORDERING_PSEUDO_BEST &&
              value <= (isOnHost ? CURAND_ORDERING_PSEUDO_LEGACY : CURAND_ORDERING_PSEUDO_DYNAMIC),
          CURAND_STATUS_OUT_OF_RANGE);
  stateCount = value == CURAND_ORDERING_PSEUDO_LEGACY ? kind.legacyStates : kind.states;
  if (std::exchange(ordering, value) != value)
    forgetStates();
}

// The program may change the stream, and each kernel needs the states that the last one left.
void Generator::launch(const std::string &action, size_t threads, cudaStream_t stream,
                       const void *argument) {
  cudaStreamCaptureStatus capture = {};
  check(cudaStreamIsCapturing(stream, &capture));
  if (capture != cudaStreamCaptureStatusNone)
    return launchOwn(action + kind.name, threads, stream, argument);
  if (!lastUse) {
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
    lastUse = {event, cudaEventDestroy};
  }
  check(cudaStreamWaitEvent(stream, lastUse.get()));
  launchOwn(action + kind.name, threads, stream, argument);
  check(cudaEventRecord(lastUse.get(), stream));
}

void Generator::seedStates(cudaStream_t stream) {
  size_t bytes = kind.states * kind.stateBytes;
  if (!states && isOnHost) {
    states = {operator new(bytes), [](void *memory) { operator delete(memory); }};
  } else if (!states) {
    void *memory = nullptr;
    check(cudaMalloc(&memory, bytes));
    states = {memory, cudaFree};
  }
  Seeding seeding = {
      {states.get(), stateCount}, seed, position / kind.wordsPerTurn, kind.wordsPerTurn};
  for (size_t index = 0; isOnHost && index < stateCount; ++index)
    kind.seed(seeding, index);
  if (!isOnHost)
    launch("seed", stateCount, stream, &seeding);
  areSeeded = true;
}

void Generator::generate(Draws draws, cudaStream_t stream) {
  bool inPairs =
      draws.distribution == Distribution::Normal || draws.distribution == Distribution::LogNormal;
  bool countsNumbers = kind.wordsPerTurn > 1;
  draws.groupSize = countsNumbers ? kind.wordsPerTurn : inPairs ? 2 : 1;
  require(countsNumbers || draws.count % draws.groupSize == 0, CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  if (draws.count == 0)
    return;
  if (!areSeeded)
    seedStates(stream);
  draws.states = {states.get(), stateCount};
  draws.firstState = position / kind.wordsPerTurn % stateCount;
  draws.skipped = position % kind.wordsPerTurn;
  size_t turns = std::min<size_t>(
      (draws.skipped + draws.count + draws.groupSize - 1) / draws.groupSize, stateCount);
  for (size_t turn = 0; isOnHost && turn < turns; ++turn)
    kind.draw(draws, turn);
  if (!isOnHost)
    launch("draw", turns, stream, &draws);
  position += countsNumbers ? draws.count : draws.count / draws.groupSize;
}

} // namespace xvcc::libraries

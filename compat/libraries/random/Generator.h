// A generator of the host API, on AMD, on the CPU or in the host itself.
#pragma once

#include "compat/libraries/random/Draws.h"

#include <memory>
#include <string>

namespace xvcc::libraries {

class Generator {
public:
  Generator(curandRngType_t type, bool isOnHost);

  void setSeed(unsigned long long value);
  void setOffset(unsigned long long offset);
  void setOrdering(curandOrdering_t value);
  void seedAgain(cudaStream_t stream);
  /// `draws` says what and where; this fills in the rest.
  void generate(Draws draws, cudaStream_t stream);

private:
  struct Kind;
  void seedStates(cudaStream_t stream);
  void forgetStates();
  void launch(const std::string &action, size_t threads, cudaStream_t stream, const void *argument);

  const Kind &kind;
  bool isOnHost;
  unsigned stateCount;
  curandOrdering_t ordering = CURAND_ORDERING_PSEUDO_DEFAULT;
  /// They stay in one place, since a graph may point to them.
  std::shared_ptr<void> states;
  bool areSeeded = false;
  /// It follows the last kernel that was not captured.
  std::shared_ptr<CUevent_st> lastUse;
  unsigned long long seed = 0;
  /// The offset as it was set, and as it has grown since. Philox counts numbers, the others turns.
  unsigned long long start = 0, position = 0;
};

} // namespace xvcc::libraries

// A generator of the host API, on AMD, on the CPU or in the host itself.
#pragma once

#include "compat/libraries/random/Draws.h"

#include <memory>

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

  const Kind &kind;
  bool isOnHost;
  unsigned stateCount;
  /// Null until they are seeded.
  std::shared_ptr<void> states;
  unsigned long long seed = 0;
  /// The offset as it was set, and as it has grown since. Philox counts numbers, the others turns.
  unsigned long long start = 0, position = 0;
};

} // namespace xvcc::libraries

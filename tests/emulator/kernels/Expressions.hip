#include "Expressions.h"

// Inputs that differ between lanes give vector instructions, and a block's own input scalar ones.
#define DEFINE_KERNEL(T, name, expression)                                                         \
  KERNEL T##_##name(const u64 *__restrict inputs, u64 *__restrict results,                         \
                    u64 *__restrict blockResults) {                                                \
    results[globalThread()] = evaluate_##T##_##name(inputs + 3 * globalThread());                  \
    blockResults[block()] = evaluate_##T##_##name(inputs + 3 * block());                           \
  }
EXPRESSIONS(DEFINE_KERNEL)

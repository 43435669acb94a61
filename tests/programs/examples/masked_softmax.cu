// flags:
// flags: -fsanitize=fp-assumptions
#include "examples/masked_softmax.cu"

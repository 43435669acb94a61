// The DPX intrinsics: a maximum or minimum joined to a sum, a third operand or a clamp at zero.
#include "mathlib/Api.h"
#include "mathlib/simd/Lanes.h"

namespace xvcc::math {

namespace {

int wrappingSum(int a, int b) { return unsigned(a) + unsigned(b); }
unsigned wrappingSum(unsigned a, unsigned b) { return a + b; }
SignedHalves wrappingSum(SignedHalves a, SignedHalves b) {
  return SignedHalves(UnsignedHalves(a) + UnsignedHalves(b));
}
UnsignedHalves wrappingSum(UnsignedHalves a, UnsignedHalves b) { return a + b; }

} // namespace

// `Word` is what the function takes and returns, and `Value` is how it reads one.
#define XVCC_THREE_OPERANDS(pick, type, Word, Value)                                               \
  Word __vi##pick##3_##type(Word a, Word b, Word c) {                                              \
    return Word(                                                                                   \
        __builtin_elementwise_##pick(__builtin_elementwise_##pick(Value(a), Value(b)), Value(c))); \
  }                                                                                                \
  Word __viadd##pick##_##type(Word a, Word b, Word c) {                                            \
    return Word(__builtin_elementwise_##pick(wrappingSum(Value(a), Value(b)), Value(c)));          \
  }

#define XVCC_CLAMPED(pick, type, Word, Value)                                                      \
  Word __vi##pick##_##type##_relu(Word a, Word b) {                                                \
    return Word(                                                                                   \
        __builtin_elementwise_max(__builtin_elementwise_##pick(Value(a), Value(b)), Value{}));     \
  }                                                                                                \
  Word __vi##pick##3_##type##_relu(Word a, Word b, Word c) {                                       \
    return __vi##pick##_##type##_relu(Word(__builtin_elementwise_##pick(Value(a), Value(b))), c);  \
  }                                                                                                \
  Word __viadd##pick##_##type##_relu(Word a, Word b, Word c) {                                     \
    return __vi##pick##_##type##_relu(Word(wrappingSum(Value(a), Value(b))), c);                   \
  }

// These also say whether the first operand won, which it does in a tie.
#define XVCC_WINNER(pick, type, Word)                                                              \
  Word __vib##pick##_##type(Word a, Word b, bool *firstWon) {                                      \
    Word result = __builtin_elementwise_##pick(a, b);                                              \
    *firstWon = result == a;                                                                       \
    return result;                                                                                 \
  }
#define XVCC_WINNERS(pick, type, Value)                                                            \
  unsigned __vib##pick##_##type(unsigned a, unsigned b, bool *firstWonHigh, bool *firstWonLow) {   \
    Value result = __builtin_elementwise_##pick(Value(a), Value(b));                               \
    *firstWonHigh = result[1] == Value(a)[1];                                                      \
    *firstWonLow = result[0] == Value(a)[0];                                                       \
    return unsigned(result);                                                                       \
  }

#define XVCC_FAMILY(pick)                                                                          \
  XVCC_THREE_OPERANDS(pick, s32, int, int)                                                         \
  XVCC_THREE_OPERANDS(pick, u32, unsigned, unsigned)                                               \
  XVCC_THREE_OPERANDS(pick, s16x2, unsigned, SignedHalves)                                         \
  XVCC_THREE_OPERANDS(pick, u16x2, unsigned, UnsignedHalves)                                       \
  XVCC_CLAMPED(pick, s32, int, int)                                                                \
  XVCC_CLAMPED(pick, s16x2, unsigned, SignedHalves)                                                \
  XVCC_WINNER(pick, s32, int)                                                                      \
  XVCC_WINNER(pick, u32, unsigned)                                                                 \
  XVCC_WINNERS(pick, s16x2, SignedHalves)                                                          \
  XVCC_WINNERS(pick, u16x2, UnsignedHalves)

XVCC_FAMILY(max)
XVCC_FAMILY(min)

} // namespace xvcc::math

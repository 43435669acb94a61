// Code that plain clang generates for each type and operator gives the host's bits.
#include "tests/emulator/kernels/Expressions.h"
#include "tests/emulator/Support.h"

namespace {

constexpr unsigned maxBlocks = 96, threads = 70; // each block ends in a partial wave

// A mixture of special, small, near-limit and arbitrary values of the given width.
u64 interestingField(Random &random, unsigned width) {
  unsigned fraction = width == 16 ? 10 : width == 32 ? 23 : 52;
  u64 sign = 1ul << (width - 1), unit = 1ul << fraction, infinity = sign - unit;
  u64 one = infinity / 2 & ~(unit - 1), bits = random();
  const u64 choices[] = {0,
                         infinity,
                         sign - 1,
                         unit - 1 + bits % 3,
                         infinity - 1,
                         bits % 40,
                         bits % unit,
                         one + bits % 9 * (unit / 4),
                         one + bits % 9 * unit - 1,
                         (1 + bits % 9) * unit - 1,
                         one + bits % (8 * unit),
                         one - 12 * unit + bits % (26 * unit),
                         infinity - bits % (3 * unit),
                         bits % sign,
                         bits % sign,
                         bits % sign >> random() % width};
  return choices[random() % std::size(choices)] | (random() % 2 ? sign : 0);
}

std::vector<u64> inputsOfWidth(unsigned width) {
  Random random;
  std::vector<u64> inputs(3 * maxBlocks * threads);
  for (u64 &input : inputs)
    for (unsigned offset = 0; offset < 64; offset += width)
      input |= interestingField(random, width) << offset;
  return inputs;
}

template <typename T> constexpr unsigned fieldWidth = sizeof(T) < 2 ? 16 : 8 * sizeof(T);
template <typename T, int count> constexpr unsigned fieldWidth<Vector<T, count>> = fieldWidth<T>;

void compare(const hip::Module &module, unsigned blocks, const std::string &name, unsigned width,
             u64 (*evaluate)(const u64 *)) {
  static const std::vector<u64> byWidth[] = {inputsOfWidth(16), inputsOfWidth(32),
                                             inputsOfWidth(64)};
  const std::vector<u64> &inputs = byWidth[width / 32];
  hip::Buffer<u64> onCard(inputs), results(blocks * threads), blockResults(blocks);
  module.launch(name, {{blocks}, {threads}}, onCard.pointer, results.pointer, blockResults.pointer);
  for (const std::vector<u64> &got : {results.read(), blockResults.read()})
    for (size_t index = 0; index < got.size(); ++index) {
      const u64 *input = &inputs[3 * index];
      if (u64 wanted = evaluate(input); got[index] != wanted) {
        ADD_FAILURE() << name << (got.size() == blocks ? " (uniform)" : "") << std::hex << " of "
                      << input[0] << ' ' << input[1] << ' ' << input[2] << " is " << got[index]
                      << ", not " << wanted;
        break;
      }
    }
}

void compareAll(const hip::Module &module, unsigned blocks) {
#define COMPARE(T, name, expression)                                                               \
  compare(module, blocks, #T "_" #name, fieldWidth<T>, evaluate_##T##_##name);
  EXPRESSIONS(COMPARE)
}

TEST(Expressions, Optimised) { compareAll(loadKernels("Expressions"), maxBlocks); }
TEST(Expressions, Unoptimised) { compareAll(loadKernels("Expressions", "O0"), 6); }

} // namespace

// AMD's own math library keeps its bounds on the emulated card, against the host's long double.
#include "tests/emulator/kernels/Functions.h"
#include "tests/emulator/Support.h"

#include <cmath>

namespace {

using Exact = long double;

struct Function {
  std::string name;
  f64 smallest, largest;
  bool hasNegatives;
  f64 bound;
  Exact (*reference)(Exact, Exact);
};

template <typename T> Exact errorInUlp(T got, Exact exact) {
  constexpr int fractionBits = sizeof(T) == 2 ? 10 : sizeof(T) == 4 ? 23 : 52;
  constexpr int lowestExponent = sizeof(T) == 2 ? -14 : sizeof(T) == 4 ? -126 : -1022;
  if (got == T(exact) || (got != got && exact != exact))
    return 0;
  return std::ldexp(std::fabs(got - exact),
                    fractionBits - std::max(std::ilogb(exact), lowestExponent));
}

template <typename T> void check(const hip::Module &module, const Function &function) {
  constexpr unsigned blocks = 8, threads = 256;
  Random random;
  std::vector<T> inputs(2 * blocks * threads);
  f64 low = std::log(function.smallest), high = std::log(function.largest);
  for (T &input : inputs)
    input = T(std::exp(low + (high - low) * random.fraction()) *
              (function.hasNegatives && random() % 2 ? -1 : 1));
  hip::Buffer<T> onCard(inputs), results(blocks * threads);
  std::string kernel = function.name + "_f" + std::to_string(8 * sizeof(T));
  module.launch(kernel, {{blocks}, {threads}}, onCard.pointer, results.pointer);
  const T *pair = inputs.data();
  for (T got : results.read()) {
    Exact x = *pair++, y = *pair++;
    ASSERT_LE(errorInUlp(got, function.reference(x, y)), function.bound)
        << kernel << std::hexfloat << " of " << f64(x) << ' ' << f64(y) << " is " << f64(got);
  }
}

TEST(Functions, KeepTheirBounds) {
#define UNARY(name, ...) {#name, __VA_ARGS__, [](Exact x, Exact) { return name##l(x); }},
#define BINARY(name, ...) {#name, __VA_ARGS__, name##l},
  const Function functions[] = {UNARY_FUNCTIONS(UNARY) BINARY_FUNCTIONS(BINARY)};
  hip::Module module = loadKernels("Functions");
  for (const Function &function : functions) {
    check<f16>(module, function);
    check<f32>(module, function);
    check<f64>(module, function);
  }
}

} // namespace

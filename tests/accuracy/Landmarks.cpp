// Finds where a function changes character, by bisection between the points of a grid.
#include "tests/accuracy/Reference.h"

#include <algorithm>

namespace xvcc::accuracy {

std::vector<Slot> findLandmarks(const Function &function) {
  const Type type = function.precision();
  if (function.signature.arguments != 1 || function.signature.result[0] != type)
    return {};
  const Reference reference = wideReference(function.family());
  const auto characterAt = [&](int64_t step) {
    const long double value = reference(function, {slotAtStep(type, step)})[0].high;
    const int kind = type == Type::Float ? std::fpclassify(static_cast<float>(value))
                                         : std::fpclassify(static_cast<double>(value));
    return std::pair(kind, kind != FP_NAN && std::signbit(value));
  };

  std::vector<int64_t> grid;
  const int64_t largest = stepOf(type, slotOf(type, HUGE_VALL)) - 1;
  for (int i = -64; i <= 64; ++i)
    grid.push_back(largest / 64 * i);
  for (int quarter = -800; quarter <= 800; ++quarter)
    grid.push_back(stepOf(type, slotOf(type, quarter * 0.25L)));
  std::ranges::sort(grid);

  std::vector<Slot> landmarks;
  for (size_t i = 1; i < grid.size(); ++i) {
    // One cell can hold several changes, as from normal to denormal to zero.
    int64_t low = grid[i - 1];
    for (int found = 0; found < 3 && characterAt(low) != characterAt(grid[i]); ++found) {
      const auto start = characterAt(low);
      for (int64_t high = grid[i]; high - low > 1;) {
        const int64_t middle = low + (high - low) / 2;
        (characterAt(middle) == start ? low : high) = middle;
      }
      landmarks.push_back(slotAtStep(type, ++low));
    }
  }
  return landmarks;
}

} // namespace xvcc::accuracy

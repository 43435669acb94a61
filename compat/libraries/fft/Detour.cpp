#include "compat/libraries/fft/Detour.h"

#include "compat/libraries/common/Device.h"
#include "compat/libraries/fft/Packing.h"

#include <algorithm>

namespace xvcc::libraries {
namespace {

Packing packingOf(const FftShape &shape, bool isOutput) {
  const FftLayout &layout = isOutput ? shape.output : shape.input;
  bool isReal = isOutput ? shape.hasRealOutput() : shape.hasRealInput();
  Packing packing = {{1, 1, 1, static_cast<size_t>(shape.batch)},
                     {0, 0, 0, static_cast<size_t>(shape.batch > 1 ? layout.distance : 0)},
                     size_t{isReal ? 1U : 2U} * (shape.isDouble() ? 2 : 1),
                     nullptr,
                     nullptr,
                     isOutput};
  for (size_t axis = 0, rank = shape.sizes.size(); axis < rank; ++axis) {
    packing.sizes[axis] = shape.sizes[rank - 1 - axis];
    packing.steps[axis] =
        axis == 0 ? layout.stride : packing.steps[axis - 1] * layout.embed[rank - axis];
  }
  if (!isReal && (shape.hasRealInput() || shape.hasRealOutput()))
    packing.sizes[0] = packing.sizes[0] / 2 + 1;
  return packing;
}

} // namespace

bool needsDetour(const FftShape &shape, Family family, bool isInPlace) {
  if (family == Family::Nvidia || shape.input.embed.empty())
    return false;
  Packing from = packingOf(shape, /*isOutput=*/false), to = packingOf(shape, /*isOutput=*/true);
  if (from.wordsPerElement == to.wordsPerElement)
    return isInPlace && !std::ranges::equal(from.steps, to.steps);
  const Packing &real = shape.hasRealInput() ? from : to,
                &complex = shape.hasRealInput() ? to : from;
  // In place, each row must stay where it is. rocFFT reads real rows as pairs.
  for (size_t axis = 1; axis < 4; ++axis)
    if (isInPlace ? real.steps[axis] != 2 * complex.steps[axis]
                  : family == Family::Amd && real.steps[axis] % 2 != 0)
      return true;
  return isInPlace && (real.steps[0] != 1 || complex.steps[0] != 1);
}

void takeDetour(const FftShape &shape, void *input, void *output, cudaStream_t stream,
                const std::function<void(void *, void *)> &transformDense) {
  Packing from = packingOf(shape, /*isOutput=*/false), to = packingOf(shape, /*isOutput=*/true);
  auto prepare = [&](Packing &packing, void *spread) {
    auto memory = scratchOn(stream, packing.count() * packing.wordsPerElement * sizeof(unsigned));
    packing.spread = static_cast<unsigned *>(spread);
    packing.dense = static_cast<unsigned *>(memory.get());
    return memory;
  };
  auto first = prepare(from, input), second = prepare(to, output);
  launchOwn("pack", from.count(), stream, &from);
  transformDense(first.get(), second.get());
  launchOwn("pack", to.count(), stream, &to);
}

} // namespace xvcc::libraries

#include "ports/cpu/executor/WarpOperations.h"

#include "ports/cpu/executor/TileProducts.h"

#include <algorithm>

namespace xvcc::cpu {
namespace {

uint32_t combine(WarpOperation operation, uint32_t left, uint32_t right) {
  switch (operation) {
  case WarpOperation::SignedMinimum:
    return std::min<int32_t>(left, right);
  case WarpOperation::SignedMaximum:
    return std::max<int32_t>(left, right);
  case WarpOperation::UnsignedMinimum:
    return std::min(left, right);
  case WarpOperation::UnsignedMaximum:
    return std::max(left, right);
  case WarpOperation::And:
    return left & right;
  case WarpOperation::Or:
    return left | right;
  case WarpOperation::Xor:
    return left ^ right;
  default:
    return left + right;
  }
}

template <class Test> uint32_t lanesWhere(uint32_t members, Test test) {
  uint32_t lanes = 0;
  forEachLane(members, [&](uint32_t lane) { lanes |= uint32_t{test(lane)} << lane; });
  return lanes;
}

uint32_t resultFor(WarpOperation operation, uint32_t lane, uint32_t members,
                   const uint64_t *values) {
  if (operation == WarpOperation::Ballot)
    return lanesWhere(members, [&](uint32_t other) { return values[other] != 0; });
  if (operation == WarpOperation::Match)
    return lanesWhere(members, [&](uint32_t other) { return values[other] == values[lane]; });
  auto total = static_cast<uint32_t>(values[lane]);
  forEachLane(members & ~(1U << lane), [&](uint32_t other) {
    total = combine(operation, total, static_cast<uint32_t>(values[other]));
  });
  return total;
}

} // namespace

void combineWarp(WarpOperation operation, uint32_t active, const uint32_t *masks,
                 const uint64_t *values, uint32_t *results) {
  if (operation == WarpOperation::MultiplyTiles)
    return multiplyTiles(TileFormat::from(active), *reinterpret_cast<TileRegisters *>(results));
  for (uint32_t left = active; left != 0;) {
    uint32_t lane = std::countr_zero(left);
    uint32_t result = resultFor(operation, lane, masks[lane] & active, values);
    uint32_t alike = lanesWhere(left & (operation == WarpOperation::Match ? result : masks[lane]),
                                [&](uint32_t other) { return masks[other] == masks[lane]; }) |
                     1U << lane;
    forEachLane(alike, [&](uint32_t other) { results[other] = result; });
    left &= ~alike;
  }
}

} // namespace xvcc::cpu

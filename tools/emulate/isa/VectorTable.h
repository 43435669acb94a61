// The vector unit's operations, free of encodings and modifiers.
#pragma once

#include "tools/emulate/isa/Operation.h"

namespace xvcc::emulate {

enum class Denormals : uint8_t { ByMode, AlwaysFlushed, OnlyResultByMode, Untouched };

struct VectorOperation {
  // Rows of `results`: the value's low and high words, then the flag.
  static constexpr unsigned flagRow = 2, resultRows = 3;
  using Evaluate = void (*)(const Row *const *sources, Row *results, size_t lanes);

  Signature signature;
  Evaluate evaluate;
  Denormals denormals;
  u32 accepted = 1; // see Condition
};

template <typename T> T loadLane(const Row *rows, size_t lane) {
  return fromBits<T>(rows[0][lane] | (sizeof(T) == 8 ? u64(rows[1][lane]) << 32 : 0));
}

template <typename T> void storeLane(Row *rows, size_t lane, T value) {
  rows[0][lane] = toBits(value);
  if constexpr (sizeof(T) == 8)
    rows[1][lane] = toBits(value) >> 32;
}
template <typename T> void storeLane(Row *rows, size_t lane, WithFlag<T> result) {
  storeLane(rows, lane, result.value);
  rows[VectorOperation::flagRow][lane] = result.flag;
}
inline void storeLane(Row *rows, size_t lane, Condition condition) {
  rows[VectorOperation::flagRow][lane] = condition.bits;
}

// Inactive lanes are computed too, so that the loop can be vectorised.
template <typename Function, typename... Sources, size_t... position>
void evaluateLanes(const Row *const *sources, Row *__restrict results, size_t lanes,
                   std::index_sequence<position...>) {
  const Row *rows[] = {sources[position]...};
#pragma clang loop unroll(disable) interleave_count(1)
  for (size_t lane = 0; lane < (lanes & ~31); ++lane)
    storeLane(results, lane, Function{}(loadLane<Sources>(rows[position], lane)...));
}

template <typename Function, typename Result, typename... Sources>
constexpr VectorOperation::Evaluate evaluatorOf(Result (*)(Sources...)) {
  return [](const Row *const *sources, Row *results, size_t lanes) {
    evaluateLanes<Function, Sources...>(sources, results, lanes,
                                        std::index_sequence_for<Sources...>{});
  };
}

template <typename Function>
constexpr VectorOperation vectorOperation(Function function, Denormals denormals) {
  return {Signature::of(+function), evaluatorOf<Function>(+function), denormals};
}

// An integer operation's saturating form is listed as "name:clamp", and a form of one instruction
// set alone as "name:rdna4" or "name:cdna2".
class VectorTable : public OperationTable<VectorOperation> {
public:
  template <typename T = u32, typename Function>
  void define(std::string_view names, Function function, Denormals denormals = Denormals::ByMode) {
    add(names, widthOf<T>, vectorOperation(function, denormals));
  }
};

void defineIntegerOperations(VectorTable &table);
void defineBitOperations(VectorTable &table);
void defineFloatOperations(VectorTable &table);
void defineDivisionSteps(VectorTable &table);
void defineApproximations(VectorTable &table);
void defineConversions(VectorTable &table);
void defineComparisons(VectorTable &table);

} // namespace xvcc::emulate

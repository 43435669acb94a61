// Reads the DPP modifiers. A row is 16 lanes, and a bank is 4 lanes of each row.
#include "tools/emulate/isa/VectorStep.h"

namespace xvcc::emulate {
namespace {

constexpr int none = LaneShuffle::none;

int inRowOf(int lane, int position) {
  return position >= 0 && position < 16 ? (lane & ~15) + position : none;
}

struct Pattern {
  std::string_view name;
  int (*source)(int lane, int amount);
};

constexpr Pattern patterns[] = {
    {"row_shl", [](int lane, int n) { return inRowOf(lane, lane % 16 + n); }},
    {"row_shr", [](int lane, int n) { return inRowOf(lane, lane % 16 - n); }},
    {"row_ror", [](int lane, int n) { return inRowOf(lane, (lane - n) & 15); }},
    {"row_share", [](int lane, int n) { return inRowOf(lane, n); }},
    {"row_newbcast", [](int lane, int n) { return inRowOf(lane, n); }},
    {"row_xmask", [](int lane, int n) { return lane ^ n; }},
    {"row_mirror", [](int lane, int) { return lane ^ 15; }},
    {"row_half_mirror", [](int lane, int) { return lane ^ 7; }},
    {"row_bcast", [](int lane, int n) { return lane > n ? (lane & ~n) - 1 : none; }},
    {"wave_shl", [](int lane, int) { return lane < 63 ? lane + 1 : none; }},
    {"wave_shr", [](int lane, int) { return lane > 0 ? lane - 1 : none; }},
    {"wave_rol", [](int lane, int) { return (lane + 1) & 63; }},
    {"wave_ror", [](int lane, int) { return (lane - 1) & 63; }}};

bool takeSources(Syntax &syntax, LaneShuffle &shuffle) {
  for (std::string_view name : {"quad_perm", "dpp8"})
    if (std::vector<unsigned> list = syntax.takeList(name); !list.empty()) {
      for (unsigned lane = 0; lane < maxLanes; ++lane)
        shuffle.sources[lane] = lane - lane % list.size() + list[lane % list.size()];
      shuffle.missingIsZero = name == "dpp8";
      return true;
    }
  for (const Pattern &pattern : patterns)
    if (auto value = syntax.take(pattern.name)) {
      int amount = value->empty() ? 0 : std::stoi(*value);
      for (unsigned lane = 0; lane < maxLanes; ++lane)
        shuffle.sources[lane] = pattern.source(lane, amount);
      return true;
    }
  return false;
}

} // namespace

std::optional<LaneShuffle> takeLaneShuffle(Syntax &syntax) {
  LaneShuffle shuffle = {};
  if (!takeSources(syntax, shuffle))
    return std::nullopt;
  u64 rows = syntax.takeNumber("row_mask", 15), banks = syntax.takeNumber("bank_mask", 15);
  for (unsigned lane = 0; lane < maxLanes; ++lane)
    shuffle.enabled |= (rows >> lane / 16 & banks >> lane / 4 % 4 & 1) << lane;
  shuffle.missingIsZero |= syntax.takeFlag("bound_ctrl");
  shuffle.readsInactive = syntax.takeFlag("fi");
  return shuffle;
}

} // namespace xvcc::emulate

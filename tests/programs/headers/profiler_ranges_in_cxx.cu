// flags:
#include "check.cuh"

#include <nvtx3/nvtx3.hpp>

struct Solver {
  static constexpr const char *name = "solver";
};
struct Setup {
  static constexpr const char *name = "setup";
  static constexpr uint32_t id = 7;
};
struct Step {
  static constexpr const char *message = "step";
};

int main() {
  NVTX3_FUNC_RANGE();
  nvtx3::scoped_range whole{"whole"};
  const auto &setup = nvtx3::named_category_in<Solver>::get<Setup>();
  nvtx3::event_attributes attributes{nvtx3::registered_string_in<Solver>::get<Step>(), setup,
                                     nvtx3::rgb{1, 2, 3}, nvtx3::payload{42}};
  nvtx3::scoped_range_in<Solver> inner{attributes};
  std::string name = "first";
  nvtx3::unique_range first{name}, second = std::move(first);
  nvtx3::mark_in<Solver>("mark", nvtx3::category{1});
  nvtx3::end_range(nvtx3::start_range("later"));
  expect_equal("category", setup.get_id(), 7);
  expect_equal("colour", nvtx3::color(nvtx3::rgb{1, 2, 3}).get_value(), 0xff010203);
  return finish();
}

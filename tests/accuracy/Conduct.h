// Judges a function's behaviour in every build: by its row of functions.def, and beside nvcc's.
#pragma once

#include "tests/accuracy/Behaviour.h"
#include "tests/accuracy/Table.h"

namespace xvcc::accuracy {

inline constexpr const char *nvccMomentsFormat = "nvcc errors 1";

struct Conduct {
  /// Function, build, measure, value, whether it is promised, and an example.
  std::vector<Row> rows;
  /// Function, region, mean and RMS, if nvcc's library was among the builds.
  std::vector<Row> nvccMoments;
  std::vector<std::string> failures;
};

/// `keptMoments` stand in for nvcc's library where that is not among the builds.
Conduct judgeConduct(const Function &function, const std::deque<Build> &builds,
                     const std::vector<Row> &keptMoments, Coverage coverage);

} // namespace xvcc::accuracy

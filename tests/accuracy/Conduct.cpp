#include "tests/accuracy/Conduct.h"

#include "tests/accuracy/Moments.h"

#include <algorithm>

namespace xvcc::accuracy {
namespace {

using Builds = std::vector<const Build *>;

/// Its place in `builds`, which is their number if it is not there.
size_t findNvcc(const Builds &builds) {
  return std::ranges::find_if(
             builds, [](const Build *build) { return build->isVendor && !build->flushes; }) -
         builds.begin();
}

void judgeFeature(const Function &function, const Feature &feature, const Builds &builds,
                  const Coverage &coverage, Conduct &conduct) {
  const bool hasGpu = std::ranges::any_of(builds, &Build::isOnGpu);
  for (const Build *build : builds) {
    const Function *kin =
        findFunction(feature.kin + (function.precision() == Type::Float ? "f" : ""));
    if (kin && (!build->has(*kin) || &build->rulesFor(*kin) != kin))
      continue;
    // Beside a GPU, the other builds would take a hundred times as long.
    const Breaches found = findBreaches(
        function, feature, *build,
        build->isOnGpu || !hasGpu ? coverage
                                  : Coverage{coverage.inputs / 100, coverage.seed, false});
    conduct.rows.push_back({function.name, build->label, feature.text, std::to_string(found.count),
                            feature.isPromised ? "yes" : "no", found.count ? found.example : "-"});
    if (feature.isPromised && !build->isVendor && found.count != 0)
      conduct.failures.push_back(build->label + ": '" + feature.text + "' is broken " +
                                 std::to_string(found.count) + " times, as at " + found.example);
    // A sample can miss the rare breach that a promise would have to keep out.
    const bool isSure = !feature.points.empty() || (coverage.allFloats && function.takesOneFloat());
    if (!feature.isPromised && build->isVendor && found.count == 0 && isSure && !build->flushes)
      conduct.failures.push_back("nvcc's function has '" + feature.text + "', so promise it");
  }
}

void judgeMoments(const Function &function, const Builds &builds,
                  const std::vector<Row> &keptMoments, Conduct &conduct) {
  const std::vector<std::vector<Moments>> found = measureMoments(function, builds);
  std::vector<Moments> nvcc;
  if (const size_t index = findNvcc(builds); index < builds.size()) {
    nvcc = found[index];
    for (const auto &[region, mean, rms] : nvcc)
      conduct.nvccMoments.push_back({function.name, region, formatNumber(mean), formatNumber(rms)});
  } else {
    for (const Row &row : keptMoments)
      if (row[0] == function.name)
        nvcc.push_back({row[1], std::stod(row[2]), std::stod(row[3])});
  }
  // A new function has no figures of nvcc's until a run with --nvcc.
  if (nvcc.empty())
    return;

  for (size_t b = 0; b < builds.size(); ++b) {
    const std::string &label = builds[b]->label;
    for (const Moments &ours : found[b]) {
      const auto theirs = std::ranges::find(nvcc, ours.region, &Moments::region);
      const auto report = [&](const std::string &measure, double Moments::*value, auto passes) {
        const std::string text = measure + " error, " + ours.region;
        conduct.rows.push_back({function.name, label, text, formatNumber(ours.*value), "yes", "-"});
        if (theirs == nvcc.end())
          conduct.failures.push_back("nvcc-errors.tsv lacks the " + text);
        else if (!builds[b]->isVendor && !passes(ours, *theirs))
          conduct.failures.push_back(builds[b]->label + ": the " + text + " is " +
                                     formatNumber(ours.*value) + " ulp, and nvcc's " +
                                     formatNumber((*theirs).*value));
      };
      report("mean", &Moments::mean, isCentred);
      report("RMS", &Moments::rms, isTight);
    }
  }
}

} // namespace

Conduct judgeConduct(const Function &function, const std::deque<Build> &builds,
                     const std::vector<Row> &keptMoments, Coverage coverage) {
  Conduct conduct;
  if (function.kind != Kind::Accurate || function.name.starts_with("__"))
    return conduct;
  Builds chosen;
  for (const Build &build : builds)
    if (build.hasOwnBitsFor(function))
      chosen.push_back(&build);
  for (const Feature &feature : featuresOf(function))
    judgeFeature(function, feature, chosen, coverage, conduct);
  judgeMoments(function, chosen, keptMoments, conduct);
  return conduct;
}

} // namespace xvcc::accuracy

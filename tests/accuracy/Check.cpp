// Checks math functions against MPFR. scripts/accuracy builds a folder for it and starts it there:
//
//   check RESULTS SAMPLES SEARCHED SEED all-floats|some-floats [FUNCTION...]
//
// It reads probes.tsv, worst-inputs.tsv, nvcc-errors.tsv and checksums.tsv. It
// writes accuracy.tsv, behaviour.tsv, nvcc-errors.tsv and checksums.tsv to the folder RESULTS.
#include "tests/accuracy/Checksums.h"
#include "tests/accuracy/Conduct.h"
#include "tests/accuracy/Samples.h"
#include "tests/accuracy/Search.h"
#include "tests/accuracy/SharedLibrary.h"
#include "tests/accuracy/Sweep.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <set>
#include <thread>

using namespace xvcc::accuracy;

namespace {

/// Of the seeded samples, about this many for each function go to MPFR whatever the screen says.
constexpr uint64_t samplesConfirmed = 200;
/// What a search must leave of a bound in ulps, unless all inputs can be tried.
constexpr double leastMargin = 0.15;

struct Settings {
  uint64_t samples;
  uint64_t searched;
  uint64_t seed;
  bool allFloats;
  std::vector<Row> nvccMoments;
};

struct Job {
  Job(const Function &function, const std::deque<Build> &builds)
      : sweep(function, builds), searched(builds.size()) {}
  Sweep sweep;
  std::vector<Arguments> kept;
  /// The suspects among all floats; empty if those were not tried.
  std::vector<Arguments> suspects;
  std::vector<Slot> landmarks;
  /// The number of inputs for each build.
  std::vector<uint64_t> searched;
  Conduct conduct;
  std::once_flag landmarksFound;
  std::atomic<uint64_t> batchesDone = 0;
};

const Function &namedFunction(const std::string &name) {
  const Function *function = findFunction(name);
  if (!function)
    throw std::runtime_error("there is no function '" + name + "' to check");
  return *function;
}

std::vector<Arguments> screenAllFloats(const Function &function, const std::deque<Build> &builds) {
  static const auto &screen = loadInterface<Screen>("./screen.so", "xvccScreen");
  static const auto &wide = loadInterface<Probe>("./wide.so", "xvccProbe");
  const std::string family = function.family();
  const int wideFunction = std::max(wide.find(family.c_str()), wide.find(("__" + family).c_str()));
  if (!function.takesOneFloat() || wideFunction < 0)
    return {};
  std::vector<Candidate> candidates;
  for (const Build &build : builds)
    if (build.has(function) && build.twin < 0 && build.isOnGpu)
      candidates.push_back({build.probe, build.probe->find(function.name.c_str()), build.flushes,
                            build.rulesFor(function).bound, build.rulesFor(function).tighter});
  std::vector<uint32_t> inputs(candidates.size() * suspectsPerCandidate);
  screen.findSuspects(function.signature, wide, wideFunction, candidates.data(), candidates.size(),
                      inputs.data());
  std::vector<Arguments> suspects;
  for (const uint32_t input : std::set(inputs.begin(), inputs.end()))
    suspects.push_back({pack(input)});
  return suspects;
}

void checkInBatches(Sweep &sweep, const std::vector<Arguments> &calls, size_t confirmEvery) {
  for (size_t first = 0; first < calls.size(); first += batchSize)
    sweep.check({&calls[first], calls.data() + std::min(calls.size(), first + batchSize)},
                confirmEvery);
}

void checkHardInputs(Job &job) {
  const Function &function = job.sweep.function;
  std::vector<Arguments> hard = specialArguments(function);
  hard.insert(hard.end(), job.kept.begin(), job.kept.end());
  checkInBatches(job.sweep, hard, 1);

  std::vector<Arguments> rest = job.suspects;
  const Type type = function.precision();
  for (const Slot landmark : job.landmarks)
    for (int offset = -2; offset <= 1; ++offset)
      rest.push_back({slotAtStep(type, stepOf(type, landmark) + offset)});
  checkInBatches(job.sweep, rest, rest.size() / samplesConfirmed + 1);
}

void search(Job &job, const std::deque<Build> &builds, const Settings &settings) {
  const Function &function = job.sweep.function;
  if (function.kind != Kind::Accurate || settings.searched == 0)
    return;
  const bool hasGpu = std::ranges::any_of(builds, &Build::isOnGpu);
  for (size_t b = 0; b < builds.size(); ++b) {
    const Build &build = builds[b];
    if (!build.hasOwnBitsFor(function) || (!job.suspects.empty() && build.isOnGpu) ||
        (build.flushes && function.precision() == Type::Double))
      continue;
    // Beside a GPU, the other builds would take a hundred times as long.
    const uint64_t inputs =
        settings.searched / (hasGpu && (!build.isOnGpu || build.isVendor) ? 100 : 1);
    const SearchResult result =
        searchWorstInputs(function, build, job.landmarks, inputs, settings.seed);
    job.searched[b] = result.inputsTried;
    job.sweep.check(result.suspects, 1);
  }
}

void judgeMargins(Job &job, const std::deque<Build> &builds) {
  const Function &function = job.sweep.function;
  if (function.kind != Kind::Accurate || function.takesOneFloat())
    return;
  const std::vector<Findings> findings = job.sweep.findings();
  for (size_t b = 0; b < builds.size(); ++b) {
    const auto &[share, arguments] = findings[b].share;
    if (!builds[b].hasOwnBitsFor(function) || builds[b].isVendor || share > 1)
      continue;
    const Point at = expect(function, wideReference(function.family()), arguments).at;
    for (const Tolerance &limit : {function.bound.at(at), function.tighter.at(at)})
      if (const double margin = (1 - share) * (limit.ulpsAt(at) + 0.5);
          limit.ulps >= 0 && margin < leastMargin)
        job.conduct.failures.push_back(builds[b].label + ": only " + formatNumber(margin) +
                                       " ulp of the bound is left at " +
                                       formatArguments(function, arguments));
  }
}

void printFindings(const Job &job, const std::deque<Build> &builds, size_t done, size_t total) {
  const std::vector<Findings> findings = job.sweep.findings();
  std::string line;
  std::string details;
  for (size_t b = 0; b < builds.size(); ++b) {
    const Findings &found = findings[b];
    if (found.calls == 0)
      continue;
    line += "  " + builds[b].label + " ";
    line += builds[b].twin >= 0 ? "=" : formatNumber(found.ulps.error);
    if (found.absolute.error > 0)
      line += " (abs " + formatNumber(found.absolute.error) + ")";
    if (found.failures == 0)
      continue;
    line += builds[b].isVendor ? " outside" : " FAILED " + std::to_string(found.failures) + "x";
    if (!builds[b].isVendor)
      for (const std::string &example : found.examples)
        details += "      " + builds[b].label + ": " + example + "\n";
  }
  for (const std::string &failure : job.conduct.failures)
    details += "      FAILED " + failure + "\n";
  std::printf("[%3zu/%zu] %-15s%s\n%s", done, total, job.sweep.function.name.c_str(), line.c_str(),
              details.c_str());
  std::fflush(stdout);
}

/// A job's first tasks are these, and the rest are batches of seeded samples.
enum Task : uint8_t { HardInputs, Searching, Behaviour, FirstSamples };

void runJobs(std::deque<Job> &jobs, const std::deque<Build> &builds, const Settings &settings) {
  const uint64_t samples = settings.samples;
  const uint64_t batches = FirstSamples + (samples + batchSize - 1) / batchSize;
  std::atomic<uint64_t> next = 0;
  std::atomic<size_t> jobsDone = 0;
  const auto work = [&] {
    for (uint64_t task = next++; task < jobs.size() * batches; task = next++) {
      Job &job = jobs[task / batches];
      const uint64_t batch = task % batches;
      const Function &function = job.sweep.function;
      std::call_once(job.landmarksFound, [&] { job.landmarks = findLandmarks(function); });
      if (batch == HardInputs) {
        checkHardInputs(job);
      } else if (batch == Searching) {
        search(job, builds, settings);
      } else if (batch == Behaviour) {
        job.conduct = judgeConduct(function, builds, settings.nvccMoments,
                                   {10 * samples + std::min<uint64_t>(settings.searched / 10, 1e8),
                                    settings.seed, settings.allFloats});
      } else {
        Sampler sampler(function, settings.seed << 32 | batch, job.landmarks);
        std::vector<Arguments> calls(
            std::min<uint64_t>(batchSize, samples - (batch - FirstSamples) * batchSize));
        std::ranges::generate(calls, [&] { return sampler.any(); });
        job.sweep.check(calls, samples / samplesConfirmed + 1);
      }
      if (++job.batchesDone == batches) {
        judgeMargins(job, builds);
        printFindings(job, builds, ++jobsDone, jobs.size());
      }
    }
  };
  std::vector<std::jthread> workers(std::thread::hardware_concurrency());
  for (std::jthread &worker : workers)
    worker = std::jthread(work);
}

/// Returns the number of failures.
uint64_t writeReport(const std::string &path, const std::deque<Job> &jobs,
                     const std::deque<Build> &builds) {
  std::vector<Row> rows = {{"function", "build", "device", "reference", "calls", "searched",
                            "all_floats", "failures", "ulps", "ulps_at", "absolute", "absolute_at",
                            "share", "share_at"}};
  uint64_t failures = 0;
  for (const Job &job : jobs) {
    const Function &function = job.sweep.function;
    const std::vector<Findings> findings = job.sweep.findings();
    for (size_t b = 0; b < builds.size(); ++b) {
      const Findings &found = findings[b];
      if (found.calls == 0)
        continue;
      const bool allFloats = !job.suspects.empty() && builds[b].twin < 0 && builds[b].isOnGpu;
      Row &row = rows.emplace_back(
          Row{function.name, builds[b].label, builds[b].probe->deviceName(),
              builds[b].twin < 0 ? "MPFR" : "bits of " + builds[builds[b].twin].label,
              std::to_string(found.calls), std::to_string(job.searched[b]),
              allFloats ? "yes" : "no", std::to_string(found.failures)});
      for (const Worst &worst : {found.ulps, found.absolute, found.share})
        row.insert(row.end(), {formatNumber(worst.error),
                               worst.error > 0 ? formatArguments(function, worst.arguments) : "-"});
      failures += builds[b].isVendor ? 0 : found.failures;
    }
  }
  writeTable(path, "math accuracy 2", rows);
  return failures;
}

/// Returns the number of failures.
uint64_t writeConduct(const std::string &folder, const std::deque<Job> &jobs) {
  std::vector<Row> rows = {{"function", "build", "measure", "value", "promised", "example"}};
  std::vector<Row> nvccMoments;
  uint64_t failures = 0;
  for (const Job &job : jobs) {
    std::ranges::copy(job.conduct.rows, std::back_inserter(rows));
    std::ranges::copy(job.conduct.nvccMoments, std::back_inserter(nvccMoments));
    failures += job.conduct.failures.size();
  }
  writeTable(folder + "/behaviour.tsv", "math behaviour 1", rows);
  if (!nvccMoments.empty())
    writeTable(folder + "/nvcc-errors.tsv", nvccMomentsFormat, nvccMoments);
  return failures;
}

/// Returns the number that differ from the kept ones.
uint64_t compareChecksums(const std::string &path, const std::vector<const Function *> &functions,
                          const std::deque<Build> &builds) {
  const std::vector<Row> kept = readTable("checksums.tsv", checksumFormat, 3);
  std::set<Row> seen;
  uint64_t failures = 0;
  for (const Build &build : builds) {
    if (!build.isReproducible)
      continue;
    std::string changed;
    for (const Row &row : checksumsOf(build, functions)) {
      seen.insert(row);
      if (!kept.empty() && std::ranges::find(kept, row) == kept.end()) {
        changed += " " + row[0];
        ++failures;
      }
    }
    if (!changed.empty())
      std::printf("%s: FAILED to give the kept checksums:%s\n", build.label.c_str(),
                  changed.c_str());
  }
  writeTable(path, checksumFormat, {seen.begin(), seen.end()});
  return failures;
}

int run(const std::vector<std::string> &words) {
  if (words.size() < 5)
    throw std::runtime_error(
        "usage: check RESULTS SAMPLES SEARCHED SEED all-floats|some-floats [FUNCTION...]");
  const Settings settings{std::stoull(words[1]), std::stoull(words[2]), std::stoull(words[3]),
                          words[4] == "all-floats",
                          readTable("nvcc-errors.tsv", nvccMomentsFormat, 4)};
  const std::deque<Build> builds = loadBuilds("probes.tsv");
  for (const Build &build : builds)
    std::printf("%s runs on %s\n", build.label.c_str(), build.probe->deviceName());

  std::vector<const Function *> functions;
  for (size_t i = 5; i < words.size(); ++i)
    functions.push_back(&namedFunction(words[i]));
  if (functions.empty())
    for (const Function &function : allFunctions())
      if (builds.at(0).has(function))
        functions.push_back(&function);

  const std::vector<Row> kept = readTable("worst-inputs.tsv", "worst inputs 1", 2);
  std::deque<Job> jobs;
  for (const Function *function : functions) {
    if (!builds.at(0).has(*function))
      throw std::runtime_error(function->name + " was left out of this build");
    Job &job = jobs.emplace_back(*function, builds);
    for (const Row &row : kept)
      if (row[0] == function->name)
        job.kept.push_back(parseArguments(*function, row[1]));
    if (settings.allFloats && std::ranges::any_of(builds, &Build::isOnGpu))
      job.suspects = screenAllFloats(*function, builds);
    if (!job.suspects.empty()) {
      std::printf("tried all floats in %s\n", function->name.c_str());
      std::fflush(stdout);
    }
  }

  std::puts("Worst errors in ulp; '=' compares bits with another build:");
  runJobs(jobs, builds, settings);
  const uint64_t failures = writeReport(words[0] + "/accuracy.tsv", jobs, builds) +
                            writeConduct(words[0], jobs) +
                            compareChecksums(words[0] + "/checksums.tsv", functions, builds);
  std::puts(failures ? "FAIL" : "PASS");
  return failures ? 1 : 0;
}

} // namespace

int main(int argc, char **argv) {
  try {
    return run({argv + 1, argv + argc});
  } catch (const std::exception &error) {
    std::fprintf(stderr, "check: error: %s\n", error.what());
    return 2;
  }
}

#include "tests/accuracy/Sweep.h"

#include <algorithm>
#include <optional>

namespace xvcc::accuracy {
namespace {

constexpr size_t examplesKept = 3;
/// Past this many failures in a batch the screen's word is taken, or MPFR would take hours.
constexpr uint64_t failuresConfirmed = 8;
/// The screen's own error could hide a failure above this share of the bound.
constexpr double doubtfulShare = 0.998;

/// One call's expectations from one reference, computed when first needed.
class Oracle {
public:
  Oracle(const Function &function, Reference reference, const Arguments &arguments)
      : function(function), reference(reference), arguments(arguments) {}

  const Expectation &expected(bool flushes) {
    flushes = flushes && flushed(function, arguments) != arguments;
    std::optional<Expectation> &known = expectations[flushes];
    if (!known)
      known = expect(function, reference, flushes ? flushed(function, arguments) : arguments);
    return *known;
  }

  /// Builds mostly agree, so the last verdict is kept.
  Verdict verdict(const Function &rules, const Slot *results, bool flushes) {
    const Question question{&rules,
                            {results[0], results[rules.signature.results - 1]},
                            flushes && rules.precision() == Type::Float};
    if (question != lastQuestion) {
      lastVerdict = decide(rules, results, question.flushes);
      lastQuestion = question;
    }
    return lastVerdict;
  }

private:
  struct Question {
    const Function *rules = nullptr;
    std::array<Slot, maxResults> results;
    bool flushes = false;
    bool operator==(const Question &) const = default;
  };

  Verdict decide(const Function &rules, const Slot *results, bool flushes) {
    const Verdict strict = judge(rules, expected(flushes), results, flushes);
    // Functions that only move bits, such as copysignf, need not flush.
    if (strict.share > 1 && flushes && rules.kind != Kind::Accurate)
      if (const Verdict kept = judge(rules, expected(false), results, true); kept.share <= 1)
        return kept;
    return strict;
  }

  const Function &function;
  Reference reference;
  const Arguments &arguments;
  std::optional<Expectation> expectations[2];
  Question lastQuestion;
  Verdict lastVerdict;
};

bool allFinite(const Type *types, const Slot *slots, int count) {
  for (int i = 0; i < count; ++i)
    if (!std::isfinite(valueOf(types[i], slots[i])))
      return false;
  return true;
}

/// Near the largest number, a result within its bound may be infinite.
bool isFarFromOverflow(const Signature &signature, const Expectation &expected) {
  for (int r = 0; r < signature.results; ++r) {
    const Type type = signature.result[r];
    const long double doubled = 2 * expected.results[r].value.high;
    if (isFloating(type) && !std::isfinite(valueOf(type, slotOf(type, doubled))))
      return false;
  }
  return true;
}

bool haveSameBits(const Signature &signature, const Slot *first, const Slot *second) {
  for (int r = 0; r < signature.results; ++r)
    if (first[r] != second[r] && !(std::isnan(valueOf(signature.result[r], first[r])) &&
                                   std::isnan(valueOf(signature.result[r], second[r]))))
      return false;
  return true;
}

void keep(Worst &worst, const Worst &other) {
  if (other.error > worst.error)
    worst = other;
}

void fail(Findings &findings, const Function &function, const Arguments &arguments, const Slot *got,
          const Slot *wanted, const char *source) {
  const Signature &signature = function.signature;
  if (findings.failures++ < examplesKept)
    findings.examples.push_back(function.name + "(" + formatArguments(function, arguments) +
                                ") = " + formatSlots(signature.result, got, signature.results) +
                                ", but " + source + " gives " +
                                formatSlots(signature.result, wanted, signature.results));
}

void judgeCall(const Function &function, const Function &rules, const Build &build,
               const Arguments &arguments, const Slot *got, Oracle *screen, Oracle &referee,
               Findings &findings) {
  if (screen) {
    const Verdict rough = screen->verdict(rules, got, build.flushes);
    const bool isRecord = rough.ulps > findings.ulps.error || rough.share > findings.share.error ||
                          rough.absolute > findings.absolute.error;
    if (rough.share < doubtfulShare && !isRecord)
      return;
    if (findings.failures >= failuresConfirmed && !isRecord) {
      findings.failures += rough.share > 1;
      return;
    }
  }
  const Verdict verdict = referee.verdict(rules, got, build.flushes);
  keep(findings.ulps, {verdict.ulps, arguments});
  keep(findings.absolute, {verdict.absolute, arguments});
  keep(findings.share, {verdict.share, arguments});
  if (!(verdict.share <= 1)) {
    const auto &truths = referee.expected(build.flushes).results;
    const Slot wanted[] = {truths[0].rounded, truths[1].rounded};
    fail(findings, function, arguments, got, wanted, "MPFR");
  }
}

} // namespace

Sweep::Sweep(const Function &function, const std::deque<Build> &builds)
    : function(function), builds(builds), wide(wideReference(function.family())),
      mpfr(mpfrReference(function.family())), found(builds.size()) {}

std::vector<Findings> Sweep::findings() const {
  const std::scoped_lock lock(guard);
  return found;
}

void Sweep::check(const std::vector<Arguments> &calls, size_t confirmEvery) {
  const Signature &signature = function.signature;
  std::vector<Findings> batch = findings();
  std::vector<std::vector<Slot>> results(builds.size());
  std::vector<const Function *> rules(builds.size());
  for (size_t b = 0; b < builds.size(); ++b) {
    batch[b] = {0, 0, batch[b].ulps, batch[b].absolute, batch[b].share, {}};
    rules[b] = &builds[b].rulesFor(function);
    if (builds[b].has(function))
      results[b] = builds[b].evaluate(function, calls);
  }

  for (size_t i = 0; i < calls.size(); ++i) {
    Oracle screen(function, wide, calls[i]);
    Oracle referee(function, mpfr, calls[i]);
    for (size_t b = 0; b < builds.size(); ++b) {
      if (results[b].empty())
        continue;
      const Build &build = builds[b];
      const Slot *got = &results[b][i * signature.results];
      const bool hasTwin = build.twin >= 0 && rules[build.twin] == rules[b];
      const Slot *twin = hasTwin ? &results[build.twin][i * signature.results] : nullptr;
      if (build.assumesFinite &&
          !(allFinite(signature.argument, calls[i].data(), signature.arguments) &&
            (twin ? allFinite(signature.result, twin, signature.results)
                  : isFarFromOverflow(signature, screen.expected(build.flushes)))))
        continue;
      ++batch[b].calls;
      if (twin && !haveSameBits(signature, got, twin))
        fail(batch[b], function, calls[i], got, twin, builds[build.twin].label.c_str());
      else if (!twin)
        judgeCall(function, *rules[b], build, calls[i], got, i % confirmEvery ? &screen : nullptr,
                  referee, batch[b]);
    }
  }

  const std::scoped_lock lock(guard);
  for (size_t b = 0; b < builds.size(); ++b) {
    found[b].calls += batch[b].calls;
    found[b].failures += batch[b].failures;
    keep(found[b].ulps, batch[b].ulps);
    keep(found[b].absolute, batch[b].absolute);
    keep(found[b].share, batch[b].share);
    for (const std::string &example : batch[b].examples)
      if (found[b].examples.size() < examplesKept)
        found[b].examples.push_back(example);
  }
}

} // namespace xvcc::accuracy

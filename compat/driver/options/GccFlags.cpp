#include "compat/driver/options/GccFlags.h"

#include "compat/driver/Messages.h"

using namespace llvm;

namespace xvcc::driver {
namespace {

/// The last flag for host code that is about one of the features `names`, or nothing.
StringRef lastOf(const CommandLine &line, std::initializer_list<StringRef> names) {
  for (const ClangFlag &flag : reverse(line.clangFlags))
    if (flag.route != Route::Device && isFeature(flag.text(), names))
      return flag.text();
  return "";
}

bool isOn(const CommandLine &line, StringRef name) {
  return lastOf(line, {name}) == ("-f" + name).str();
}

/// The limits of double are plain constants in clang, which would become floats too.
Words singlePrecisionConstants() {
  constexpr std::pair<StringLiteral, StringLiteral> limits[] = {
      {"__DBL_MAX__", "1.7976931348623157e308"},
      {"__DBL_NORM_MAX__", "1.7976931348623157e308"},
      {"__DBL_MIN__", "2.2250738585072014e-308"},
      {"__DBL_DENORM_MIN__", "4.9406564584124654e-324"},
      {"__DBL_EPSILON__", "2.2204460492503131e-16"}};
  Words flags = {"-Xclang", "-cl-single-precision-constant"};
  for (auto [name, value] : limits)
    flags += {("-U" + name).str(), ("-D" + name + "=double(" + value + "L)").str()};
  return flags;
}

} // namespace

bool isQuestion(StringRef word) {
  return startsWithAny(word, {"-print-", "--print-", "--help"}) ||
         is_contained({"--version", "--target-help", "-dumpversion", "-dumpfullversion",
                       "-dumpmachine", "-dumpspecs"},
                      word);
}

bool isForProfile(StringRef word) {
  return startsWithAny(word, {"--coverage", "-coverage", "-ftest-coverage", "-fprofile-"});
}

bool onlyWarnsOrTunes(StringRef word) {
  return word.starts_with("--param") ||
         startsWithAny(word, {"-mprefer-", "-mavx256-split", "-mno-avx256-split"}) ||
         isFeature(word, {"tree-",
                          "ipa-",
                          "loop-",
                          "graphite",
                          "opt-info",
                          "diagnostics-",
                          "sched",
                          "vect-cost",
                          "simd-cost",
                          "concepts-diagnostics",
                          "analyzer",
                          "align-",
                          "gcse",
                          "inline-",
                          "unroll-",
                          "unswitch",
                          "split-",
                          "reorder-",
                          "peel-",
                          "predictive",
                          "devirtualize",
                          "var-tracking",
                          "gnu-unique",
                          "dump-",
                          "lifetime-dse",
                          "aggressive-loop",
                          "partial-inlining",
                          "early-inlining",
                          "track-macro",
                          "lto",
                          "fat-lto",
                          "use-linker-plugin",
                          "ira-",
                          "modulo-",
                          "canonical-system",
                          "pretty-templates",
                          "large-source",
                          "concepts",
                          "conserve-stack",
                          "ext-numeric-literals",
                          "code-hoisting",
                          "crossjumping",
                          "move-loop",
                          "version-loops",
                          "isolate-erroneous",
                          "stack-reuse",
                          "callgraph-info"});
}

bool onlyGccObeys(StringRef word) {
  return isFeature(word, {"single-precision-constant", "signaling-nans", "float-store",
                          "non-call-exceptions", "signed-bitfields", "unsigned-bitfields"});
}

Expected<Words> imitateGcc(const CommandLine &line, StringRef source) {
  for (StringRef flag : {lastOf(line, {"non-call-exceptions"}),
                         lastOf(line, {"signed-bitfields", "unsigned-bitfields"})})
    if (is_contained({"-fnon-call-exceptions", "-funsigned-bitfields", "-fno-signed-bitfields"},
                     flag))
      return failure("option '" + flag + "' is not supported for '" + source +
                     "', whose host code is compiled by clang; move the code that needs it to a "
                     ".cpp file");
  Words flags;
  if (isOn(line, "single-precision-constant"))
    flags += singlePrecisionConstants();
  if (isOn(line, "signaling-nans"))
    flags += {"-ffp-exception-behavior=strict", "-D__SUPPORT_SNAN__"};
  // A stored product is rounded, so it no longer fuses with a later statement's sum.
  if (isOn(line, "float-store"))
    flags.emplace_back("-ffp-contract=on");
  if (StringRef reuse = lastOf(line, {"stack-reuse="}); !reuse.empty() && !reuse.ends_with("=all"))
    flags += {"-Xclang", "-disable-lifetime-markers"};
  return flags;
}

} // namespace xvcc::driver

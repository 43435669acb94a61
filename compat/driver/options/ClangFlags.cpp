#include "compat/driver/options/ClangFlags.h"

#include "compat/driver/options/GccFlags.h"
#include "compat/driver/options/OptionTable.h"
#include "flags/PolicyFlags.h"

#include <clang/Basic/DiagnosticIDs.h>
#include <clang/Basic/LangStandard.h>
#include <clang/Options/Options.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Option/ArgList.h>

using namespace llvm;
namespace id = clang::options;

namespace xvcc::driver {
namespace {

bool matchesAny(const opt::Option &option, std::initializer_list<id::ID> ids) {
  return any_of(ids, [&](id::ID each) { return option.matches(each); });
}

FlagKind kindOf(const opt::Option &option, StringRef word) {
  if (isForProfile(word) || onlyGccObeys(word))
    return FlagKind::HostOnly;
  if (option.hasFlag(id::LinkerInput) || option.hasFlag(id::LinkOption) ||
      matchesAny(option, {id::OPT_Link_Group, id::OPT_fuse_ld_EQ, id::OPT_static_libgcc,
                          id::OPT_static_libstdcxx, id::OPT_shared}))
    return FlagKind::Link;
  if (option.matches(id::OPT_Action_Group) || word.starts_with("-dump"))
    return FlagKind::Action;
  if (matchesAny(option, {id::OPT_R_Group, id::OPT_Xclang, id::OPT_mllvm, id::OPT_offload_Group}))
    return FlagKind::ClangOnly;
  if (matchesAny(option, {id::OPT_W_Group, id::OPT_pedantic_Group}))
    return FlagKind::Warning;
  if (matchesAny(option, {id::OPT_O_Group, id::OPT_DebugInfo_Group, id::OPT_M_Group, id::OPT_pg,
                          id::OPT_v, id::OPT_H, id::OPT_Wa_COMMA}) ||
      isFeature(word,
                {"sanitize",      "profile",  "coverage",     "test-coverage",   "lto",
                 "openmp",        "xray",     "instrument",   "stack-protector", "stack-clash",
                 "cf-protection", "trapv",    "approx-func",  "math-errno",      "trapping-math",
                 "rounding-math", "denormal", "fp-exception", "fp-eval-method",  "excess-precision",
                 "protect-parens"}))
    return FlagKind::HostOnly;
  if (matchesAny(option, {id::OPT_Preprocessor_Group, id::OPT_m_x86_Features_Group,
                          id::OPT_march_EQ, id::OPT_std_EQ, id::OPT_stdlib_EQ, id::OPT_pthread,
                          id::OPT__sysroot_EQ, id::OPT_gcc_toolchain, id::OPT_gcc_install_dir_EQ,
                          id::OPT_nostdinc, id::OPT_nostdincxx, id::OPT_Xpreprocessor}) ||
      isFeature(word, {"signed-char",     "unsigned-char",
                       "short-",          "pack-struct",
                       "char8_t",         "rtti",
                       "exceptions",      "ms-",
                       "permissive",      "constexpr-",
                       "template-",       "coroutines",
                       "aligned-",        "sized-deallocation",
                       "access-control",  "operator-names",
                       "gnu-keywords",    "lax-vector",
                       "diagnostics-",    "color-diagnostics",
                       "file-prefix-map", "macro-prefix-map",
                       "bracket-depth",   "error-limit"}))
    return FlagKind::Language;
  // These describe the host's processor and its object files.
  if (option.matches(id::OPT_m_Group) || isFeature(word, {"pic",
                                                          "PIC",
                                                          "pie",
                                                          "PIE",
                                                          "plt",
                                                          "visibility",
                                                          "semantic-interposition",
                                                          "function-sections",
                                                          "data-sections",
                                                          "omit-frame-pointer",
                                                          "unwind-tables",
                                                          "asynchronous-unwind",
                                                          "tls-model",
                                                          "common",
                                                          "direct-access",
                                                          "split-stack",
                                                          "patchable",
                                                          "zero-call-used",
                                                          "basic-block",
                                                          "debug-",
                                                          "integrated-as"}))
    return FlagKind::HostOnly;
  return FlagKind::CodeGeneration;
}

/// clang reads anything after these letters as a value: -use_fastmath would be `-u se_fastmath`.
bool swallowsTypos(const opt::Arg &arg, bool joined) {
  return joined && matchesAny(arg.getOption(), {id::OPT_u, id::OPT_e, id::OPT_d_Joined, id::OPT_o,
                                                id::OPT_x, id::OPT_A, id::OPT_y});
}

} // namespace

bool steersSourceAlone(ArrayRef<std::string> words) {
  return words.size() >= 4 && words[0] == "-Xclang" && words[2] == "-Xclang" &&
         is_contained({"-ivfsoverlay", "-plugin-arg-xvcc"}, words[1]);
}

std::optional<ClangFlag> takeClangFlag(ArrayRef<std::string> &words) {
  constexpr size_t longestFlag = 4;
  auto texts = map_to_vector(words.take_front(longestFlag), [](auto &w) { return w.c_str(); });
  opt::InputArgList list(texts.begin(), texts.end());
  unsigned taken = 0;
  std::unique_ptr<opt::Arg> arg =
      clang::getDriverOptTable().ParseOneArg(list, taken, opt::Visibility(id::ClangOption));
  if (!arg || matchesAny(arg->getOption(), {id::OPT_UNKNOWN, id::OPT_INPUT, id::OPT__DASH_DASH}) ||
      arg->getOption().hasFlag(id::Unsupported) || swallowsTypos(*arg, taken == 1))
    return std::nullopt;

  if (steersSourceAlone(words))
    taken = longestFlag;
  ClangFlag flag{words.take_front(taken).vec(), kindOf(arg->getOption(), words.front())};
  if (isPolicyFlag(arg->getSpelling()))
    flag.words = {arg->getSpelling().str()};
  words = words.drop_front(taken);
  return flag;
}

bool startsWithAny(StringRef word, std::initializer_list<StringRef> prefixes) {
  return any_of(prefixes, [&](StringRef prefix) { return word.starts_with(prefix); });
}

bool isFeature(StringRef word, std::initializer_list<StringRef> names) {
  return (word.consume_front("-fno-") || word.consume_front("-f")) && startsWithAny(word, names);
}

bool isClangWarning(StringRef name) {
  return clang::DiagnosticIDs::getGroupForWarningOption(name).has_value();
}

std::optional<bool> isCxxStandard(StringRef name) {
  const clang::LangStandard *standard = clang::LangStandard::getLangStandardForName(name);
  return standard ? std::optional(standard->isCPlusPlus()) : std::nullopt;
}

std::string unknownOptionMessage(StringRef word) {
  constexpr unsigned shortestName = 2, farthest = 3;
  std::string ours, clangs;
  unsigned toOurs = optionTable().findNearest(word, ours, {}, shortestName, farthest);
  unsigned toClangs = clang::getDriverOptTable().findNearest(
      word, clangs, opt::Visibility(id::ClangOption), shortestName, farthest);
  std::string message = ("unknown option '" + word + "'").str();
  unsigned distance = std::min(toOurs, toClangs);
  if (distance == 0 || distance > std::min<size_t>(farthest, word.size() / 3))
    return message;
  return message + "; did you mean '" + (toOurs <= toClangs ? ours : clangs) + "'?";
}

} // namespace xvcc::driver

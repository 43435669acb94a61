// Reads a command line: nvcc's spelling wins, and the rest is clang's.
#include "compat/driver/Messages.h"
#include "compat/driver/options/CommandLine.h"
#include "compat/driver/options/GccFlags.h"
#include "compat/driver/options/OptionFiles.h"
#include "flags/PolicyFlags.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Option/ArgList.h>

using namespace llvm;

namespace xvcc::driver {
namespace {

struct TableMatch {
  opt::Option option;
  std::string spelling;
  std::optional<std::string> value;
  unsigned wordCount;
};

/// The table's reading of the first word. A missing value gives a count beyond the words.
std::optional<TableMatch> matchTable(ArrayRef<std::string> words) {
  // A stand-in for a missing value lets the table say which option wanted it.
  std::array texts = {words[0].c_str(), words.size() > 1 ? words[1].c_str() : ""};
  opt::InputArgList list(texts.data(), texts.data() + texts.size());
  unsigned count = 0;
  std::unique_ptr<opt::Arg> arg = optionTable().ParseOneArg(list, count);
  if (!arg || arg->getOption().matches(OPT_UNKNOWN) || arg->getOption().matches(OPT_INPUT))
    return std::nullopt;
  const opt::Arg &written = arg->getAlias() ? *arg->getAlias() : *arg;
  return TableMatch{
      arg->getOption(), written.getSpelling().rtrim('=').str(),
      arg->getNumValues() ? std::optional<std::string>(arg->getValue()) : std::nullopt, count};
}

bool isNumber(StringRef text) {
  unsigned ignored = 0;
  return to_integer(text, ignored, 10);
}

/// Whether the words are no valid use of nvcc's option but are one of clang's: -Ofast, -trigraphs,
/// -Werror=vla, or -Werror with no kind after it.
bool readsBetterAsClang(const TableMatch &match) {
  StringRef value = match.value ? StringRef(*match.value) : StringRef();
  if (match.spelling == "-O")
    return is_contained({"s", "z", "g", "fast"}, value) ||
           (match.wordCount == 2 && !isNumber(value));
  if (match.spelling == "-t")
    return match.wordCount == 1 && !isNumber(value);
  if (match.spelling != "-Werror" || is_contained(allowedValues(match.option), value))
    return false;
  return match.wordCount == 1 ? isClangWarning(value)
                              : value.empty() || value.starts_with('-') || value.contains('.');
}

Error checkValue(const TableMatch &match, StringRef value) {
  SmallVector<StringRef> allowed = allowedValues(match.option);
  std::string expected;
  if (match.option.hasFlag(Number) && !isNumber(value))
    expected = "a number";
  else if (match.option.matches(OPT_std) && !isCxxStandard(value))
    expected = "a dialect such as c++17";
  else if (match.option.matches(OPT_fp_policy) && !FilePolicy().applyPragmaItem(value))
    expected = "a setting of #pragma xvcc fp, such as ftz(on)";
  else if (!allowed.empty() && !is_contained(allowed, value))
    expected = (allowed.size() > 1 ? "one of " : "") + join(allowed, ", ");
  else
    return Error::success();
  return failure("bad value '" + value + "' for '" + match.spelling + "': expected " + expected);
}

class Parser {
public:
  Error read(ArrayRef<std::string> words) {
    while (!words.empty())
      if (Error error = readOne(words))
        return error;
    return Error::success();
  }

  /// Forwarding holds for the whole line, wherever it is asked for.
  Expected<CommandLine> finish() {
    bool toCompiler = line.has(OPT_forward_to_compiler) || line.has(OPT_forward_to_both);
    for (ClangFlag &flag : line.clangFlags) {
      if (flag.route != Route::Both)
        continue;
      if (toCompiler && flag.kind != FlagKind::ClangOnly && !isClangOnlyPolicyFlag(flag.text()))
        flag.route = Route::Forwarded;
      else if (flag.kind == FlagKind::Unknown && line.has(OPT_forward_to_linker))
        flag = {flag.words, FlagKind::Link, Route::Forwarded};
      else if (flag.kind == FlagKind::Unknown)
        return failure(unknownOptionMessage(flag.text()));
      else if (flag.kind == FlagKind::Question)
        return failure("option '" + flag.text() +
                       "' is not supported: it asks for no compile; -Xcompiler asks the host "
                       "compiler");
    }
    return std::move(line);
  }

private:
  Error readOne(ArrayRef<std::string> &words) {
    StringRef word = words.front();
    if (!word.starts_with('-') || word == "-") {
      words = words.drop_front();
      if (word.consume_front("@"))
        return readFile(word);
      // Meson quotes a name for the shell that nvcc would run.
      if (word.starts_with('"') && word.ends_with('"'))
        word = word.trim('"');
      if (!word.empty())
        line.arguments.push_back({OPT_INPUT, word.str()});
      return Error::success();
    }
    std::optional<TableMatch> match = matchTable(words);
    if (!match || readsBetterAsClang(*match) || match->option.hasFlag(LikeClang))
      return readClangFlag(words, Route::Both);
    if (match->wordCount > words.size() || (match->value == "" && !match->option.hasFlag(List)))
      return failure("option '" + match->spelling + "' needs a value");
    words = words.drop_front(match->wordCount);
    return apply(*match);
  }

  Error readFile(StringRef path) {
    return files.read(path, [&](const Words &words) { return read(words); });
  }

  Error apply(const TableMatch &match) {
    auto id = static_cast<OptionId>(match.option.getID());
    std::string value = match.value.value_or("");
    if (match.option.matches(OPT_section9_refused) && value != "false")
      return failure("option '" + match.spelling +
                     "' is not supported: " + optionTable().getOptionHelpText(id));
    if (id == OPT_Xarch_device || id == OPT_Xarch_host)
      return readOneSided(match, id == OPT_Xarch_device ? Route::Device : Route::Host);
    if (id == OPT_Xcompiler)
      return readHostCompilerFlags(splitLikeShell(join(splitList(value), " ")));

    for (std::string &item : match.option.hasFlag(List) ? splitList(value) : Words{value}) {
      if (is_contained({OPT_include_path, OPT_system_include, OPT_pre_include, OPT_library_path,
                        OPT_library, OPT_options_file},
                       id))
        std::erase(item, '"');
      if (Error error = id == OPT_options_file ? readFile(item) : add(match, std::move(item)))
        return error;
    }
    return Error::success();
  }

  Error add(const TableMatch &match, std::string value) {
    auto id = static_cast<OptionId>(match.option.getID());
    if (Error error = checkValue(match, value))
      return error;
    if (!match.option.hasFlag(List) && !match.option.hasFlag(Repeats)) {
      std::string &earlier = lastValues.try_emplace(id, value).first->second;
      if (earlier != value)
        line.warnings.push_back("incompatible redefinition for option '" +
                                match.option.getName().str() + "': '" + value + "' replaces '" +
                                earlier + "'");
      earlier = value;
    }
    if (id == OPT_optimize)
      forgetOptimizationLevel();
    line.arguments.push_back({id, std::move(value)});
    return Error::success();
  }

  Error readOneSided(const TableMatch &match, Route route) {
    ArrayRef<std::string> word(*match.value);
    std::optional<TableMatch> inner = matchTable(word);
    bool isDeviceOption =
        inner && inner->option.matches(OPT_section3_floats) && !inner->option.hasFlag(LikeClang);
    if (isDeviceOption && route == Route::Device)
      return read(word);
    size_t flagCount = line.clangFlags.size();
    if (Error error = readClangFlag(word, route))
      return error;
    if (line.clangFlags.size() == flagCount)
      return Error::success();
    const ClangFlag &flag = line.clangFlags.back();
    if (flag.kind == FlagKind::Unknown)
      return failure(unknownOptionMessage(flag.text()) + " (after " + match.spelling + ")");
    bool asksForNothing = flag.text().starts_with("-fno-") || flag.text() == "-fapprox-func";
    if (route == Route::Device && flag.kind == FlagKind::HostOnly && !asksForNothing &&
        !flag.text().starts_with("-O"))
      line.warnings.push_back(("'" + flag.text() + "' has no effect on device code").str());
    return Error::success();
  }

  Error readHostCompilerFlags(const Words &flags) {
    // A flag's value may come in the next -Xcompiler.
    Words all = flags;
    if (!line.clangFlags.empty() && line.clangFlags.back().route == Route::HostCompiler &&
        line.clangFlags.back().kind == FlagKind::Unknown) {
      all = line.clangFlags.back().words + flags;
      line.clangFlags.pop_back();
    }
    for (ArrayRef<std::string> rest = all; !rest.empty();)
      if (Error error = readClangFlag(rest, Route::HostCompiler))
        return error;
    return Error::success();
  }

  Error readClangFlag(ArrayRef<std::string> &words, Route route) {
    if (isQuestion(words.front())) {
      line.clangFlags.push_back({{words.consume_front()}, FlagKind::Question, route});
      return Error::success();
    }
    std::optional<ClangFlag> flag = takeClangFlag(words);
    if (!flag) {
      StringRef word = words.consume_front();
      FlagKind kind = isPolicyFlag(word) && route != Route::HostCompiler ? FlagKind::OwnPolicy
                      : word.starts_with('-')                            ? FlagKind::Unknown
                                                                         : FlagKind::Link;
      flag = ClangFlag{{word.str()}, kind};
    }
    if (route != Route::Host && route != Route::HostCompiler &&
        !takeDeviceSanitizers(flag->words.front(), route))
      return Error::success();
    if (flag->kind == FlagKind::Action)
      return failure("option '" + flag->text() + "' is not supported: it asks for no compile");
    if (flag->kind == FlagKind::Link && route == Route::Both) {
      // Their place among the files matters: -Wl,--whole-archive.
      for (std::string &word : flag->words)
        line.arguments.push_back({linkFlag, std::move(word)});
      return Error::success();
    }
    if (flag->text().starts_with("-O") && route == Route::Both)
      forgetOptimizationLevel();
    flag->route = route;
    line.clangFlags.push_back(std::move(*flag));
    return Error::success();
  }

  /// nvcc's -O2 and clang's -Ofast are one option, of which the last counts.
  void forgetOptimizationLevel() {
    std::erase_if(line.arguments, [](const Argument &each) { return each.id == OPT_optimize; });
    std::erase_if(line.clangFlags, [](const ClangFlag &each) {
      return each.route == Route::Both && each.text().starts_with("-O");
    });
  }

  /// Takes those for device code out of a list of clang's. Returns whether any are left for the
  /// host.
  bool takeDeviceSanitizers(std::string &word, Route route) {
    auto [name, list] = StringRef(word).split('=');
    if (name != "-fsanitize" && name != "-fno-sanitize")
      return true;
    Words sanitizers = splitList(list);
    bool turnsOn = name == "-fsanitize";
    bool endsAll = !turnsOn && is_contained(sanitizers, "all");
    if (std::erase(sanitizers, "fp-assumptions") || endsAll)
      line.arguments.push_back({turnsOn ? OPT_fp_sanitizer : OPT_no_fp_sanitizer, ""});
    if (std::erase(sanitizers, "type") || endsAll)
      line.arguments.push_back({OPT_type_sanitizer, turnsOn ? "device" : "off"});
    if (is_contained(sanitizers, "address") || endsAll)
      line.arguments.push_back({OPT_address_sanitizer, !turnsOn                 ? "off"
                                                       : route == Route::Device ? "device"
                                                                                : "both"});
    if (route == Route::Device)
      std::erase(sanitizers, "address");
    word = name.str() + "=" + join(sanitizers, ",");
    return !sanitizers.empty();
  }

  CommandLine line;
  OptionFiles files;
  DenseMap<unsigned, std::string> lastValues;
};

} // namespace

Expected<CommandLine> CommandLine::parse(const Words &words) {
  Parser parser;
  if (Error error = parser.read(words))
    return error;
  return parser.finish();
}

} // namespace xvcc::driver

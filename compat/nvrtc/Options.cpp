#include "compat/nvrtc/Options.h"

#include "compat/nvrtc/Markers.h"

#include <algorithm>

namespace xvcc::nvrtc {
namespace {

enum class Use {
  Switch,
  /// Its value follows `=`, or is the next option.
  Value,
  /// It tunes what xvcc does otherwise, or not at all.
  Ignored,
  DefaultDevice,
  NoSourceInclude,
  Refused,
};

struct Option {
  std::string_view name;
  std::string_view shortName;
  Use use;
};

constexpr Option table[] = {
    {"--gpu-architecture", "-arch", Use::Value},
    {"--define-macro", "-D", Use::Value},
    {"--undefine-macro", "-U", Use::Value},
    {"--include-path", "-I", Use::Value},
    {"--pre-include", "-include", Use::Value},
    {"--std", "-std", Use::Value},
    {"--ftz", "-ftz", Use::Value},
    {"--prec-div", "-prec-div", Use::Value},
    {"--prec-sqrt", "-prec-sqrt", Use::Value},
    {"--fmad", "-fmad", Use::Value},
    {"--maxrregcount", "-maxrregcount", Use::Value},
    {"--ptxas-options", "-Xptxas", Use::Value},
    {"--diag-suppress", "-diag-suppress", Use::Value},
    {"--diag-warn", "-diag-warn", Use::Value},
    {"--diag-error", "-diag-error", Use::Value},
    {"--fp-policy", "-fp-policy", Use::Value},
    {"--use_fast_math", "-use_fast_math", Use::Switch},
    {"--device-debug", "-G", Use::Switch},
    {"--generate-line-info", "-lineinfo", Use::Switch},
    {"--disable-warnings", "-w", Use::Switch},
    {"--restrict", "-restrict", Use::Switch},
    {"--device-as-default-execution-space", "-default-device", Use::DefaultDevice},
    {"--no-source-include", "-no-source-include", Use::NoSourceInclude},
    {"--relocatable-device-code", "-rdc", Use::Ignored},
    {"--device-c", "-dc", Use::Ignored},
    {"--extensible-whole-program", "-ewp", Use::Ignored},
    {"--dopt", "-dopt", Use::Ignored},
    {"--Ofast-compile", "-Ofc", Use::Ignored},
    {"--extra-device-vectorization", "-extra-device-vectorization", Use::Ignored},
    {"--modify-stack-limit", "-modify-stack-limit", Use::Ignored},
    {"--builtin-move-forward", "-builtin-move-forward", Use::Ignored},
    {"--builtin-initializer-list", "-builtin-initializer-list", Use::Ignored},
    {"--device-int128", "-device-int128", Use::Ignored},
    {"--device-float128", "-device-float128", Use::Ignored},
    {"--display-error-number", "-err-no", Use::Ignored},
    {"--no-display-error-number", "-no-err-no", Use::Ignored},
    {"--brief-diagnostics", "-brief-diag", Use::Ignored},
    {"--optimization-info", "-opt-info", Use::Ignored},
    {"--split-compile", "-split-compile", Use::Ignored},
    {"--minimal", "-minimal", Use::Ignored},
    {"--no-cache", "-no-cache", Use::Ignored},
    {"--pch", "-pch", Use::Ignored},
    {"--create-pch", "-create-pch", Use::Ignored},
    {"--use-pch", "-use-pch", Use::Ignored},
    {"--pch-dir", "-pch-dir", Use::Ignored},
    {"--pch-verbose", "-pch-verbose", Use::Ignored},
    {"--pch-messages", "-pch-messages", Use::Ignored},
    {"--instantiate-templates-in-pch", "-instantiate-templates-in-pch", Use::Ignored},
    {"--frandom-seed", "-frandom-seed", Use::Ignored},
    {"--version-ident", "-dQ", Use::Ignored},
    {"--Wno-deprecated-gpu-targets", "-Wno-deprecated-gpu-targets", Use::Ignored},
    {"--time", "-time", Use::Ignored},
    {"--fdevice-time-trace", "-fdevice-time-trace", Use::Ignored},
    {"--fdevice-syntax-only", "-fdevice-syntax-only", Use::Ignored},
    {"--jump-table-density", "-jtd", Use::Ignored},
    {"--device-stack-protector", "-device-stack-protector", Use::Ignored},
    {"--dlink-time-opt", "-dlto", Use::Refused},
    {"--gen-opt-lto", "-gen-opt-lto", Use::Refused},
    {"--optix-ir", "-optix-ir", Use::Refused},
};

[[noreturn]] void refuse(const std::string &option, const std::string &why) {
  throw Failure{NVRTC_ERROR_INVALID_OPTION, "the option '" + option + "' " + why};
}

/// -DX, -UX and -IX need nothing between their name and their value.
std::pair<std::string, std::string> nameAndValue(const std::string &word) {
  bool isLetter = word.size() > 1 && word[0] == '-' &&
                  std::string_view("DUI").find(word[1]) != std::string::npos;
  size_t end = std::min(isLetter ? 2 : word.find_first_of("= "), word.size());
  return {word.substr(0, end),
          word.substr(std::min(word.find_first_not_of("= ", end), word.size()))};
}

} // namespace

Options readOptions(const Words &given) {
  Options options;
  for (auto word = given.begin(); word != given.end(); ++word) {
    auto [name, value] = nameAndValue(*word);
    const Option *option = std::ranges::find_if(
        table, [&](const Option &each) { return name == each.name || name == each.shortName; });
    if (option == std::end(table))
      refuse(*word, "is not known");
    switch (option->use) {
    case Use::Value:
      if (value.empty() && word + 1 == given.end())
        refuse(*word, "needs a value");
      if (value.empty())
        value = *++word;
      if (option->shortName == "-include") {
        options.firstHeaders.push_back(value);
        break;
      }
      // To nvcc, a comma separates the items of a list.
      if (option->shortName == "-D" || option->shortName == "-I")
        for (size_t at = 0; (at = value.find_first_of(",\\", at)) != std::string::npos; at += 2)
          value.insert(at, "\\");
      options.forDriver.insert(options.forDriver.end(), {std::string(option->name), value});
      break;
    case Use::Switch:
      options.forDriver.emplace_back(option->name);
      break;
    case Use::DefaultDevice:
      options.forDriver.push_back("-D" + std::string(defaultDeviceMacro));
      break;
    case Use::NoSourceInclude:
      options.includesSourceFolder = false;
      break;
    case Use::Refused:
      refuse(*word, "asks for NVIDIA's own IR, which needs a build for NVIDIA alone");
    case Use::Ignored:
      break;
    }
  }
  return options;
}

} // namespace xvcc::nvrtc

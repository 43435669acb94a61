#include "compat/nvrtc/Source.h"

#include "compat/nvrtc/Markers.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <functional>
#include <regex>
#include <span>

namespace fs = std::filesystem;

namespace xvcc::nvrtc {
namespace {

/// For C and for clang's YAML.
std::string literal(const std::string &text) {
  std::string quoted = "\"";
  for (char character : text)
    quoted += character == '\n'                       ? std::string("\\n")
              : character == '"' || character == '\\' ? std::string{'\\', character}
                                                      : std::string{character};
  return quoted + '"';
}

std::string write(const fs::path &path, const std::string &text) {
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(path, std::ios::binary);
  file << text << std::flush;
  return path;
}

/// `typedef ... name;` or `using name =`.
bool defines(std::string_view text, std::string_view name) {
  constexpr std::string_view space = " \t\r\n";
  for (size_t at = 1; (at = text.find(name, at)) != std::string::npos; ++at) {
    size_t next = text.find_first_not_of(space, at + name.size());
    std::string_view before = text.substr(0, text.find_last_not_of(space, at - 1) + 1);
    if (before.size() < at && next != std::string::npos &&
        (text[next] == ';' ? !before.ends_with("using")
                           : text[next] == '=' && before.ends_with("using")))
      return true;
  }
  return false;
}

/// What the C library declares in every file of xvcc's, and NVRTC leaves free.
constexpr std::array libraryNames = {"div_t",  "gamma",  "index",  "ldiv_t", "lldiv_t",
                                     "random", "rindex", "select", "signgam"};
constexpr std::array libraryMacros = {"M_E",        "M_LOG2E", "M_LOG10E", "M_LN2",  "M_LN10",
                                      "M_PI",       "M_PI_2",  "M_PI_4",   "M_1_PI", "M_2_PI",
                                      "M_2_SQRTPI", "M_SQRT2", "M_SQRT1_2"};

bool anyText(const Program &program, const std::function<bool(const std::string &)> &holds) {
  return holds(program.source) ||
         std::ranges::any_of(program.headers, [&](auto &header) { return holds(header.second); });
}

bool hasOwnStd(const Program &program) {
  return anyText(program, [](const std::string &text) {
    return std::regex_search(text, std::regex(R"(namespace\s+std\s*\{)"));
  });
}

/// It comes between xvcc's prelude and the program.
std::string preamble(const Program &program) {
  std::string text = "#include <stdint.h>\n#define __CUDACC_RTC__ 1\n";
  for (std::span<const char *const> names :
       {std::span<const char *const>(libraryNames), {libraryMacros}})
    for (const char *name : names)
      text.append("#undef ").append(name).append("\n");
  // NVRTC has no standard library, so programs define parts of it, often unlike the host's.
  for (std::string name :
       {"int8_t", "int64_t", "uint64_t", "intptr_t", "uintptr_t", "intmax_t", "uintmax_t"})
    if (anyText(program, [&](const std::string &each) { return defines(each, name); }))
      text.append("#define ").append(name).append(" __xvcc_own_").append(name).append("\n");
  return text + "namespace __xvcc_own_std { using namespace std; }\n";
}

fs::path placeOf(const Program &program, const std::string &header) {
  auto number = std::distance(program.headers.begin(), program.headers.find(header));
  return fs::path("/nvrtc") / std::to_string(number) / fs::path(header).filename();
}

/// In the program's own texts, the exact name of one of its headers comes before any folder. That
/// must not reach the standard headers, which xvcc's own include.
std::string adapted(const Program &program, std::string text, bool ownsStd) {
  if (constexpr std::string_view byteOrderMark = "\xef\xbb\xbf"; text.starts_with(byteOrderMark))
    text.erase(0, byteOrderMark.size());
  if (ownsStd)
    text = std::regex_replace(
        std::regex_replace(text, std::regex(R"(\bstd(?=\s*(::|\{)))"), "__xvcc_own_std"),
        std::regex("cuda::__xvcc_own_"), "cuda::");
  std::string result;
  auto done = text.cbegin();
  const std::regex include(R"((#[ \t]*include[ \t]*)["<]([^">\n]{1,1000})[">])");
  for (std::sregex_iterator found(text.begin(), text.end(), include), end; found != end; ++found)
    if (program.headers.contains((*found)[2])) {
      result.append(done, (*found)[1].second).append(literal(placeOf(program, (*found)[2])));
      done = (*found)[0].second;
    }
  return result.append(done, text.cend());
}

std::string wholeText(const Program &program, const Options &options, bool ownsStd) {
  std::string first;
  for (const std::string &header : options.firstHeaders)
    first += "#include " + literal(header) + "\n";
  std::string text = preamble(program) + adapted(program, first, ownsStd) + "#line 1 " +
                     literal(program.name) + "\n" + adapted(program, program.source, ownsStd) +
                     "\n\n#line 1 \"name expressions\"\n";
  for (int number = 0; const auto &[expression, symbol] : program.loweredNames)
    text.append("const void *")
        .append(namePrefix)
        .append(std::to_string(number++))
        .append(" = (const void *)(")
        .append(expression)
        .append(");\n");
  return text;
}

/// A name may be absolute or have `..` in it, so only clang sees the headers under their names.
Words writeHeaders(const Program &program, const fs::path &folder, bool ownsStd) {
  fs::path byName = "/nvrtc/by-name";
  std::string files;
  auto add = [&](const fs::path &name, const std::string &file) {
    files += "{type: file, name: " + literal(name.lexically_normal()) +
             ", external-contents: " + literal(file) + "},\n";
  };
  for (int number = 0; const auto &[name, text] : program.headers) {
    std::string file = write(folder / std::to_string(number++), adapted(program, text, ownsStd));
    add(placeOf(program, name), file);
    // For a file on disk, or a macro, that includes it.
    add(byName / name, file);
  }
  add(byName / ".folder", "/dev/null");
  std::string overlay =
      write(folder / "headers.yaml",
            "{version: 0, use-external-names: false, roots: [\n" + files + "]}\n");
  return {"-ivfsoverlay", overlay, "-iquote", byName, "-idirafter", byName};
}

} // namespace

Words writeSources(const Program &program, const Options &options, const fs::path &folder) {
  bool ownsStd = hasOwnStd(program);
  Words arguments = program.headers.empty() ? Words() : writeHeaders(program, folder, ownsStd);
  for (std::string name : libraryNames)
    arguments.push_back(("-D" + name).append("=__xvcc_library_").append(name));
  // Alone in its folder, where `#include "..."` looks first.
  fs::create_directory(folder / "source");
  arguments.push_back(
      write(folder / "source/nvrtc-program.cu", wholeText(program, options, ownsStd)));
  if (options.includesSourceFolder)
    arguments.insert(arguments.end(), {"-iquote", fs::absolute(program.name).parent_path()});
  return arguments;
}

} // namespace xvcc::nvrtc

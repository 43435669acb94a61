#include "compat/nvrtc/Source.h"

#include "compat/nvrtc/LoweredNames.h"

#include <algorithm>
#include <fstream>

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

/// NVRTC has no <stdint.h>, so programs define these themselves, often unlike the C library.
std::string renameOwnIntegers(const Program &program) {
  std::string macros = "#include <stdint.h>\n";
  for (std::string name :
       {"int8_t", "int64_t", "uint64_t", "intptr_t", "uintptr_t", "intmax_t", "uintmax_t"})
    if (defines(program.source, name) || std::ranges::any_of(program.headers, [&](auto &header) {
          // The standard header is found before a program's stand-in for it.
          return header.first.find("stdint") == std::string::npos && defines(header.second, name);
        }))
      macros.append("#define ").append(name).append(" __xvcc_own_").append(name).append("\n");
  return macros;
}

std::string wholeText(const Program &program, const Options &options) {
  std::string text = renameOwnIntegers(program) + "#define __CUDACC_RTC__ 1\n";
  if (options.defaultsToDevice)
    text += "#pragma clang force_cuda_host_device begin\n";
  constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";
  text +=
      "#line 1 " + literal(program.name) + "\n" +
      program.source.substr(program.source.starts_with(byteOrderMark) ? byteOrderMark.size() : 0) +
      "\n\n";
  if (options.defaultsToDevice)
    text += "#pragma clang force_cuda_host_device end\n";
  text += "#line 1 \"name expressions\"\n";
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
Words writeHeaders(const Program &program, const fs::path &folder) {
  fs::path root = "/nvrtc";
  std::string files;
  auto add = [&](const fs::path &name, const std::string &file) {
    files += "{type: file, name: " + literal(name.lexically_normal()) +
             ", external-contents: " + literal(file) + "},\n";
  };
  for (int number = 0; const auto &[name, text] : program.headers)
    add(root / name, write(folder / std::to_string(number++), text));
  // The folder must exist even if every header is outside it.
  add(root / ".folder", "/dev/null");
  std::string overlay =
      write(folder / "headers.yaml",
            "{version: 0, use-external-names: false, roots: [\n" + files + "]}\n");
  // They must not hide the standard headers from xvcc's own.
  return {"-ivfsoverlay", overlay, "-iquote", root, "-idirafter", root};
}

} // namespace

Words writeSources(const Program &program, const Options &options, const fs::path &folder) {
  Words arguments = program.headers.empty() ? Words() : writeHeaders(program, folder);
  // Alone in its folder, where `#include "..."` looks first.
  fs::create_directory(folder / "source");
  arguments.push_back(write(folder / "source/nvrtc-program.cu", wholeText(program, options)));
  if (options.includesSourceFolder)
    arguments.insert(arguments.end(), {"-iquote", fs::absolute(program.name).parent_path()});
  return arguments;
}

} // namespace xvcc::nvrtc

// The compiler of -ccbin. It compiles .c and .cpp files, links, and chooses the libstdc++.
#pragma once

#include "compat/driver/options/Request.h"

namespace xvcc::driver {

class HostCompiler {
public:
  static llvm::Expected<HostCompiler> find(const CommandLine &line);

  /// The start of a command that compiles `input`, with the user's flags.
  Words compileCommand(const Input &input) const;
  /// The start of a command that links, with the user's flags.
  Words linkCommand() const;
  /// The flags that make clang use this compiler's libstdc++.
  Words clangFlags() const;

  /// The path of its omp.h if it is GCC, whose OpenMP runtime is not the one that clang calls.
  std::optional<std::string> gccOpenMpHeader() const;

private:
  HostCompiler(const CommandLine &line, std::string program)
      : line(line), program(std::move(program)) {}

  enum class Purpose { Compile, Link };
  Words userFlags(Purpose purpose) const;
  bool accepts(const Words &flags) const;

  const CommandLine &line;
  std::string program;
};

/// -D, -U, -I, -isystem and -include, as GCC and clang both spell them.
Words preprocessorFlags(const CommandLine &line);

/// nvcc's options for host code, as GCC and clang both spell them.
Words hostCodeFlags(const CommandLine &line);

/// nvcc's options for the C++ dialect and its warnings, as GCC and clang both spell them.
Words dialectFlags(const CommandLine &line);

} // namespace xvcc::driver

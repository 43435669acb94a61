// The compiler of -ccbin. It compiles .c and .cpp files, links, and chooses the libstdc++.
#pragma once

#include "compat/driver/options/Request.h"
#include "compat/driver/steps/HostEnvironment.h"

namespace xvcc::driver {

class HostCompiler {
public:
  static llvm::Expected<HostCompiler> find(const CommandLine &line);
  /// Becomes the host compiler, which answers a flag such as -Xcompiler --version.
  static llvm::Error passOnQuestion(const CommandLine &line);

  /// The start of a command that compiles `input`, with the user's flags.
  Words compileCommand(const Input &input) const;
  /// The start of a command that links, with the user's flags.
  Words linkCommand() const;
  const HostEnvironment &environment() const;

private:
  HostCompiler(const CommandLine &line, std::string program)
      : line(line), program(std::move(program)) {}

  enum class Purpose { Compile, Link };
  Words userFlags(Purpose purpose) const;
  bool accepts(const Words &flags) const;

  const CommandLine &line;
  std::string program;
  mutable std::optional<HostEnvironment> asked;
};

// Groups of nvcc's options, as GCC and clang both spell them.

/// -D, -U, -I and -isystem.
Words preprocessorFlags(const CommandLine &line);
Words preIncludeFlags(const CommandLine &line);
Words hostCodeFlags(const CommandLine &line);
Words dialectFlags(const CommandLine &line);
Words dialectWarningFlags(const CommandLine &line);

} // namespace xvcc::driver

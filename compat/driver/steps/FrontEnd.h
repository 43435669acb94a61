// The clang commands for the two sides of a CUDA source.
#pragma once

#include "compat/driver/steps/HostCompiler.h"
#include "compat/driver/steps/ToolChain.h"

namespace xvcc::driver {

/// One side's command, which lacks only its action and its output.
struct SideCommand {
  Words whole() const { return setup + forSource; }

  /// clang, and all that decides how it reads the prelude.
  Words setup;
  /// The source, and what concerns it alone: warnings, its policy and further headers.
  Words forSource;
};

class FrontEnd {
public:
  /// Refuses the host compiler's flags that clang lacks and that would matter.
  static llvm::Expected<FrontEnd> create(const Session &session, const ToolChain &toolChain,
                                         const HostCompiler &hostCompiler, const Input &source);

  SideCommand deviceCommand(const Architecture &compiledAs) const;
  SideCommand hostCommand() const;

  /// The __CUDA_ARCH__ of each device side, oldest first.
  std::vector<Architecture> deviceSides;
  /// Whether the host side has OpenMP that must run on GCC's runtime.
  bool usesLibgomp = false;

private:
  FrontEnd(const Session &session, const Input &source) : session(session), source(source) {}

  /// Whether clang gets this architecture, and not just its `__CUDA_ARCH__`.
  bool isBuiltFor(const Architecture &side) const;
  SideCommand commonCommand(const Architecture &compiledAs) const;
  SideCommand finish(SideCommand command, const Words &codeFlags) const;
  Words macroFlags() const;
  void addDeviceUserFlags(SideCommand &command) const;

  const Session &session;
  const Input &source;
  Words environmentFlags;
  Words warnings;
  SideCommand hostUserFlags;
};

/// Tells this compile's static symbols from those of any other; both sides must agree on it.
std::string compilationId(const CommandLine &line, const Input &source);

} // namespace xvcc::driver

// What the command line asks to be made, and from which files.
#pragma once

#include "compat/driver/options/CommandLine.h"

namespace xvcc::driver {

enum class Phase {
  Dependencies,
  Preprocess,
  SyntaxOnly,
  DeviceIr,
  Ptx,
  Cubin,
  Fatbin,
  /// -S and -emit-llvm: the host side, short of an object.
  HostText,
  Object,
  DeviceLink,
  Library,
  Link,
};

enum class InputKind {
  Cuda,
  /// What `xvcc -E` wrote.
  PreprocessedCuda,
  C,
  Cxx,
  /// Preprocessed C or C++, or assembly: the host compiler knows it by its suffix.
  OtherHostSource,
  Ptx,
  Cubin,
  /// An object or a library.
  Binary,
};

struct Input {
  std::string path;
  InputKind kind;

  bool isCuda() const { return kind == InputKind::Cuda || kind == InputKind::PreprocessedCuda; }
};

/// The path that stands for the input "-".
inline constexpr llvm::StringLiteral standardInput = "/dev/stdin";

/// The first line of a CUDA source that `xvcc -E` wrote.
inline constexpr llvm::StringLiteral preprocessedMark = "// Preprocessed by xvcc, format 1.";

/// Whether the name is that of a source, an object or a library.
bool hasKnownSuffix(llvm::StringRef path);

struct Request {
  /// Checks that the inputs exist and suit the phase and the output.
  static llvm::Expected<Request> from(const CommandLine &line);

  /// Whether all inputs go into one output.
  bool combinesInputs() const { return phase >= Phase::DeviceLink; }

  Phase phase;
  std::vector<Input> inputs;
};

} // namespace xvcc::driver

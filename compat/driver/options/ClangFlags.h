// The flags that are clang's and not nvcc's: reading them, and which side each concerns.
#pragma once

#include "compat/driver/Words.h"

#include <optional>

namespace xvcc::driver {

/// How a flag was given.
enum class Route {
  /// On its own.
  Both,
  /// -Xarch_device.
  Device,
  /// -Xarch_host.
  Host,
  /// On its own, under -forward-unknown-to-host-compiler.
  Forwarded,
  /// -Xcompiler.
  HostCompiler,
};

enum class FlagKind {
  /// It changes what the source means, so both sides must parse with it.
  Language,
  Warning,
  /// It asks for remarks, or speaks to clang's own insides.
  ClangOnly,
  /// It means nothing in device code: host instrumentation, debug formats, floating-point modes.
  HostOnly,
  /// Any other choice of code generation.
  CodeGeneration,
  Link,
  /// It asks for something other than a compile.
  Action,
  /// It asks the compiler about itself.
  Question,
  /// It is xvcc's own, and sets the policy.
  OwnPolicy,
  /// clang lacks it.
  Unknown,
};

struct ClangFlag {
  /// The flag and its separate values. A policy flag has its main spelling.
  Words words;
  FlagKind kind;
  Route route = Route::Both;

  llvm::StringRef text() const { return words.front(); }
};

/// Whether `words` start with one of the pairs of -Xclang that tools give to patch or outline the
/// user's files. Such a pair is one flag, and means nothing to the prelude.
bool steersSourceAlone(llvm::ArrayRef<std::string> words);

/// Reads the flag at the front of `words` and drops it from them. Returns nothing, and drops
/// nothing, if clang lacks it or its value is missing.
std::optional<ClangFlag> takeClangFlag(llvm::ArrayRef<std::string> &words);

bool startsWithAny(llvm::StringRef word, std::initializer_list<llvm::StringRef> prefixes);

/// Whether `word` starts with "-fname" or "-fno-name" for one of `names`.
bool isFeature(llvm::StringRef word, std::initializer_list<llvm::StringRef> names);

/// Whether clang has the warning -W`name`.
bool isClangWarning(llvm::StringRef name);

/// Whether `name` is a value of -std, and if so whether it is one for C++.
std::optional<bool> isCxxStandard(llvm::StringRef name);

/// "unknown option ...", with the nearest spelling of nvcc's or clang's if one is near.
std::string unknownOptionMessage(llvm::StringRef word);

} // namespace xvcc::driver

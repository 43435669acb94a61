// What GCC's flags mean for a CUDA source, whose host code clang compiles.
#pragma once

#include "compat/driver/options/CommandLine.h"

namespace xvcc::driver {

/// Whether GCC or clang answers the flag and compiles nothing: --version, -print-search-dirs.
bool isQuestion(llvm::StringRef word);

/// Whether the flag makes or uses counts of what ran. Each compiler has its own form of those.
bool isForProfile(llvm::StringRef word);

/// Whether a flag that only GCC has can be left out: it warns or tunes.
bool onlyWarnsOrTunes(llvm::StringRef word);

/// Whether the flag changes results with GCC, while clang accepts it and does nothing.
bool onlyGccObeys(llvm::StringRef word);

/// The flags that make clang do to the host code of `source` what those would make GCC do.
llvm::Expected<Words> imitateGcc(const CommandLine &line, llvm::StringRef source);

} // namespace xvcc::driver

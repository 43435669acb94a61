// Command lines as lists of words, and nvcc's ways of splitting text into them.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/Twine.h>

#include <string>
#include <vector>

namespace xvcc::driver {

using Words = std::vector<std::string>;

inline Words &operator+=(Words &words, const Words &more) {
  llvm::append_range(words, more);
  return words;
}

inline Words operator+(Words words, const Words &more) { return std::move(words += more); }

/// Splits the value of a list option at commas. Double quotes protect commas and stay; a backslash
/// protects the next character and goes.
Words splitList(llvm::StringRef list);

/// Splits an option file at white space. Double quotes protect it and go, as do backslashes.
Words splitOptionText(llvm::StringRef text);

/// Splits NVCC_APPEND_FLAGS like an option file, except that -DNAME="text" keeps its quotes.
Words splitVariable(llvm::StringRef text);

/// Splits as a shell would, without expanding anything. nvcc runs its tools through one.
Words splitLikeShell(llvm::StringRef text);

/// The words as one line that a shell would read back.
std::string shellLine(llvm::ArrayRef<std::string> words);

/// The parts, joined as a path.
std::string joinPath(const llvm::Twine &folder, const llvm::Twine &name);

} // namespace xvcc::driver

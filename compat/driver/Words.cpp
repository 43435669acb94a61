#include "compat/driver/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/StringSaver.h>

using namespace llvm;

namespace xvcc::driver {
namespace {

constexpr StringLiteral whiteSpace = " \t\r\n";

/// `kept` lists which of the double quote and the backslash stay in the words.
Words splitAt(StringRef text, StringRef separators, StringRef kept) {
  Words words(1);
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\' && i + 1 < text.size()) {
      if (kept.contains('\\'))
        words.back() += '\\';
      words.back() += text[++i];
    } else if (text[i] == '"') {
      quoted = !quoted;
      if (kept.contains('"'))
        words.back() += '"';
    } else if (!quoted && separators.contains(text[i])) {
      words.emplace_back();
    } else {
      words.back() += text[i];
    }
  }
  std::erase(words, "");
  return words;
}

} // namespace

Words splitList(StringRef list) { return splitAt(list, ",", "\""); }

Words splitOptionText(StringRef text) { return splitAt(text, whiteSpace, ""); }

Words splitVariable(StringRef text) {
  Words words;
  for (const std::string &word : splitAt(text, whiteSpace, "\"\\"))
    words += word.starts_with("-D") ? Words{word} : splitOptionText(word);
  return words;
}

Words splitLikeShell(StringRef text) {
  BumpPtrAllocator memory;
  StringSaver saver(memory);
  SmallVector<const char *> words;
  cl::TokenizeGNUCommandLine(text, saver, words);
  return {words.begin(), words.end()};
}

std::string shellLine(ArrayRef<std::string> words) {
  auto isPlain = [](char c) { return isAlnum(c) || StringRef("_-+=/.,:@%").contains(c); };
  std::string line;
  ListSeparator space(" ");
  for (const std::string &word : words) {
    line += StringRef(space);
    if (!word.empty() && all_of(word, isPlain)) {
      line += word;
      continue;
    }
    // Double quotes, since CMake reads these lines and expects nvcc's.
    line += '"';
    for (char c : word) {
      if (StringRef("\"\\$`").contains(c))
        line += '\\';
      line += c;
    }
    line += '"';
  }
  return line;
}

std::string joinPath(const Twine &folder, const Twine &name) {
  SmallString<128> path;
  folder.toVector(path);
  sys::path::append(path, name);
  return path.str().str();
}

} // namespace xvcc::driver

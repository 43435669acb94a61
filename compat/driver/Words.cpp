#include "compat/driver/Words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/StringSaver.h>

using namespace llvm;

namespace xvcc::driver {
namespace {

enum class Quotes { Keep, Drop };

Words splitAt(StringRef text, StringRef separators, Quotes quotes) {
  Words words(1);
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\' && i + 1 < text.size()) {
      words.back() += text[++i];
    } else if (text[i] == '"') {
      quoted = !quoted;
      if (quotes == Quotes::Keep)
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

Words splitList(StringRef list) { return splitAt(list, ",", Quotes::Keep); }

Words splitOptionText(StringRef text) { return splitAt(text, " \t\r\n", Quotes::Drop); }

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

// Before:  PLEASE submit a bug report to ...
//          0.  Program arguments: ...
//          1.  a.cu:4:3: current parser token 'x'
//          2.  a.cu:3:31: parsing function body 'scale'
//          #0 0x00007f...
// After:   a.cu:4:3: error: internal error: clang crashed
//          a.cu:4:3: note: current parser token 'x'
//          a.cu:3:31: note: parsing function body 'scale'
#include "compat/driver/plan/ClangCrash.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace xvcc::driver {

std::optional<std::string> describeClangCrash(StringRef messages, const Words &command) {
  size_t start =
      std::min(messages.find("PLEASE submit a bug report"), messages.find("Stack dump:\n"));
  auto language = std::ranges::search(command, Words{"-x", "cuda"});
  if (start == StringRef::npos || language.end() == command.end())
    return std::nullopt;

  static const Regex step("^[1-9][0-9]*\\.\t(([^\t]*:[0-9]+:[0-9]+)( <[^>]*>)?: )?(.*)$");
  const std::string &source = *language.end();
  std::string place = source, notes;
  for (StringRef line : split(messages.drop_front(start), '\n')) {
    enum Part { Place = 2, Text = 4 };
    SmallVector<StringRef> parts;
    if (!step.match(line, &parts))
      continue;
    if (place == source && !parts[Place].empty())
      place = parts[Place];
    notes += ((parts[Place].empty() ? StringRef(source) : parts[Place]) + ": note: " + parts[Text] +
              "\n")
                 .str();
  }
  return (messages.take_front(start) + place + ": error: internal error: clang crashed\n" + notes +
          place +
          ": note: this is a fault in xvcc; please report it, with the output of 'xvcc -E'\n")
      .str();
}

} // namespace xvcc::driver

// A command line, read and checked against the option table.
#pragma once

#include "compat/driver/options/ClangFlags.h"
#include "compat/driver/options/OptionTable.h"

#include <llvm/Support/Error.h>

namespace xvcc::driver {

/// One value of an option, in its place on the line. A list gives one for each of its items, and
/// a file has the id OPT_INPUT.
struct Argument {
  OptionId id;
  std::string value;
};

/// The id of a word of one of clang's link flags.
inline constexpr OptionId linkFlag = OPT_UNKNOWN;

class CommandLine {
public:
  /// Expands option files, splits lists and checks every value that the table describes.
  static llvm::Expected<CommandLine> parse(const Words &words);

  bool has(OptionId id) const { return !values(id).empty(); }
  Words values(OptionId id) const;
  std::optional<std::string> last(OptionId id) const;
  std::optional<unsigned> number(OptionId id) const;
  /// The last of `ids` that was given, or OPT_INVALID.
  OptionId lastOf(llvm::ArrayRef<OptionId> ids) const;
  /// The values of an option such as -Xptxas, as the words that its tool gets.
  Words toolFlags(OptionId id) const;

  /// In the order given.
  std::vector<Argument> arguments;
  /// In the order given, with those of -Xcompiler.
  std::vector<ClangFlag> clangFlags;
  Words warnings;
};

} // namespace xvcc::driver

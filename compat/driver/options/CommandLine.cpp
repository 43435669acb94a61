#include "compat/driver/options/CommandLine.h"

#include <llvm/ADT/StringExtras.h>

using namespace llvm;

namespace xvcc::driver {

Words CommandLine::values(OptionId id) const {
  Words found;
  for (const Argument &argument : arguments)
    if (argument.id == id)
      found.push_back(argument.value);
  return found;
}

std::optional<std::string> CommandLine::last(OptionId id) const {
  Words found = values(id);
  return found.empty() ? std::nullopt : std::optional(found.back());
}

std::optional<unsigned> CommandLine::number(OptionId id) const {
  unsigned value = 0;
  return to_integer(last(id).value_or(""), value, 10) ? std::optional(value) : std::nullopt;
}

OptionId CommandLine::lastOf(ArrayRef<OptionId> ids) const {
  for (const Argument &argument : reverse(arguments))
    if (is_contained(ids, argument.id))
      return argument.id;
  return OPT_INVALID;
}

Words CommandLine::toolFlags(OptionId id) const { return splitLikeShell(join(values(id), " ")); }

} // namespace xvcc::driver

#include "tools/emulate/isa/Operation.h"

namespace xvcc::emulate {

std::vector<std::string> expandNames(std::string_view names, unsigned width) {
  std::vector<std::string> expanded;
  for (std::string_view pattern : split(names, ' ')) {
    std::string &name = expanded.emplace_back();
    for (char letter : pattern)
      name += letter == '#' ? std::to_string(width) : std::string(1, letter);
  }
  return expanded;
}

} // namespace xvcc::emulate

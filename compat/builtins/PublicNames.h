// A program of the driver API looks symbols up by nvcc's names, which do not tell what is `static`.
#pragma once

#include <llvm/ADT/Twine.h>

namespace xvcc {

/// `_ZL5table` becomes `table`, and `_ZL6kernelPi` becomes `_Z6kernelPi`.
inline std::string publicNameOf(llvm::StringRef symbol, bool isKernel) {
  size_t length = 0;
  llvm::StringRef rest = symbol;
  if (!rest.consume_front("_Z"))
    return symbol.str();
  if (isKernel && rest.consume_front("N"))
    while (!rest.consumeInteger(10, length))
      rest = rest.substr(length);
  llvm::StringRef scope = symbol.drop_back(rest.size());
  if (!rest.consume_front("L"))
    return symbol.str();
  if (isKernel)
    return (scope + rest).str();
  return (!rest.consumeInteger(10, length) && rest.size() == length ? rest : symbol).str();
}

} // namespace xvcc

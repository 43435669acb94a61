#pragma once

#include <dlfcn.h>
#include <stdexcept>
#include <string>

namespace xvcc::accuracy {

/// What the library's `const Interface *symbol()` returns. The library stays loaded.
template <class Interface>
const Interface &loadInterface(const std::string &path, const char *symbol) {
  void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void *entry = library ? dlsym(library, symbol) : nullptr;
  if (!entry)
    throw std::runtime_error(dlerror());
  return *reinterpret_cast<const Interface *(*)()>(entry)();
}

} // namespace xvcc::accuracy

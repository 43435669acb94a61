#include "ports/cpu/runtime/MemoryLibrary.h"

#include <cstring>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

namespace xvcc::cpu {

// The file stays open: its number keeps the path unique, and a debugger reads the symbols there.
MemoryLibrary::MemoryLibrary(std::span<const std::byte> bytes, runtime::Failure otherwise)
    : file(memfd_create("xvcc", MFD_CLOEXEC)) {
  bool written = file >= 0 && write(file, bytes.data(), bytes.size()) == std::ssize(bytes);
  if (written) {
    std::string path = "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(file);
    handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  }
  if (handle)
    return;
  otherwise.advice.append(" (").append(written ? dlerror() : std::strerror(errno)).append(")");
  close(file);
  throw std::move(otherwise);
}

MemoryLibrary::~MemoryLibrary() {
  dlclose(handle);
  close(file);
}

void *MemoryLibrary::find(const char *symbol) const { return dlsym(handle, symbol); }

} // namespace xvcc::cpu

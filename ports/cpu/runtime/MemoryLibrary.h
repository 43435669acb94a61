#pragma once

#include "ports/Backend.h"

namespace xvcc::cpu {

/// A shared object that is loaded from bytes, with no file on disk.
class MemoryLibrary {
public:
  /// If it fails it throws `otherwise`, with the reason added.
  MemoryLibrary(std::span<const std::byte> bytes, runtime::Failure otherwise);
  MemoryLibrary(const MemoryLibrary &) = delete;
  MemoryLibrary &operator=(const MemoryLibrary &) = delete;
  ~MemoryLibrary();

  void *find(const char *symbol) const;

private:
  int file;
  void *handle = nullptr;
};

} // namespace xvcc::cpu

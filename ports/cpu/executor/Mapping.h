#pragma once

#include <cstddef>
#include <sys/mman.h>

namespace xvcc::cpu {

/// Address space that takes memory only where it is touched, above a guard that faults.
class Mapping {
public:
  Mapping() = default;
  Mapping(const Mapping &) = delete;
  Mapping &operator=(const Mapping &) = delete;
  ~Mapping() { release(); }

  /// Grows it, if need be, losing its contents. False if the system refuses.
  bool reserve(size_t wanted) {
    if (wanted <= size)
      return true;
    release();
    void *fresh = mmap(nullptr, guardBytes + wanted, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (fresh == MAP_FAILED)
      return false;
    mprotect(fresh, guardBytes, PROT_NONE);
    start = static_cast<std::byte *>(fresh) + guardBytes;
    size = wanted;
    return true;
  }

  std::byte *begin() const { return start; }
  std::byte *end() const { return start + size; }
  bool guards(const void *address) const {
    return start && address < start && address >= start - guardBytes;
  }

private:
  static constexpr size_t guardBytes = 1 << 20;

  void release() {
    if (size != 0)
      munmap(start - guardBytes, guardBytes + size);
    start = nullptr;
    size = 0;
  }

  std::byte *start = nullptr;
  size_t size = 0;
};

} // namespace xvcc::cpu

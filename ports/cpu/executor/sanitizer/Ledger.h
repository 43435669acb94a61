// The memory that kernels may use, apart from shared and local variables.
#pragma once

#include "ports/cpu/executor/Executor.h"

#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <set>

namespace xvcc::cpu::sanitizer {

struct Region {
  const std::byte *start = nullptr;
  size_t size = 0;
  /// Such as "device memory" or "shared variable".
  const char *kind = "";
  const char *name = "";
  bool isFreed = false;

  bool holds(const std::byte *address, size_t bytes) const {
    size_t offset = reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(start);
    return offset <= size && bytes <= size - offset;
  }
  /// 0 inside it.
  size_t distanceTo(const std::byte *address) const {
    return address < start          ? start - address
           : address < start + size ? 0
                                    : address - (start + size) + 1;
  }
};

class Ledger : public Memory {
public:
  static Ledger &instance();

  void guard() override { isGuarded = true; }
  bool guards() const override { return isGuarded; }
  void *allocate(size_t size, const char *kind) override;
  void markFreed(void *memory) override;
  void release(void *memory) override;
  void addHostMemory(std::span<std::byte> memory) override;
  void removeHostMemory(void *memory) override { remove(static_cast<std::byte *>(memory)); }
  void addImage(const ImageInfo &image, Table *table) override;
  void removeImage(const ImageInfo &image, Table *table) override;

  /// The region that holds `address`, or else the nearest. Its size is 0 if there is none.
  Region nearest(const std::byte *address);
  /// Such an image does not list all its variables.
  bool isInUncheckedImage(const std::byte *address);
  /// It changes whenever a region ends.
  uint64_t generation() const { return endings.load(std::memory_order_acquire); }

private:
  struct Entry : Region {
    /// The unused bytes on each side of an allocation.
    size_t gap = 0;
  };

  void add(const Entry &entry);
  void remove(const std::byte *start);
  void giveBack(std::map<const std::byte *, Entry>::iterator entry);

  std::atomic<bool> isGuarded = false;
  std::atomic<uint64_t> endings = 0;
  std::mutex mutex;
  std::map<const std::byte *, Entry> entries;
  std::set<const void *> uncheckedImages;
  /// Freed allocations, oldest first. Their addresses are not used again while they are here.
  std::deque<const std::byte *> quarantine;
  size_t quarantinedBytes = 0;
};

} // namespace xvcc::cpu::sanitizer

#include "ports/cpu/executor/sanitizer/Ledger.h"

#include "ports/cpu/executor/sanitizer/BlockChecks.h"

#include <algorithm>
#include <cstdlib>
#include <dlfcn.h>
#include <memory>
#include <sys/mman.h>

// These are null unless host code has AddressSanitizer, which must see the gaps too.
// NOLINTBEGIN(readability-identifier-naming): the sanitizer's names
extern "C" [[gnu::weak]] void __asan_poison_memory_region(const void *, size_t);
extern "C" [[gnu::weak]] void __asan_unpoison_memory_region(const void *, size_t);
// NOLINTEND(readability-identifier-naming)

namespace xvcc::cpu::sanitizer {
namespace {

constexpr size_t alignment = 256;
constexpr size_t pageBytes = 4096;
constexpr size_t smallestGap = 1 << 10, largestGap = 16 << 20;
constexpr size_t quarantineLimit = size_t{1} << 30;

void poisonForHost(const std::byte *start, size_t size) {
  if (__asan_poison_memory_region)
    __asan_poison_memory_region(start, size);
}

void dropPages(void *memory, size_t size) {
  if (std::align(pageBytes, pageBytes, memory, size))
    madvise(memory, size / pageBytes * pageBytes, MADV_DONTNEED);
}

const void *libraryAt(const void *address) {
  Dl_info library = {};
  return dladdr(address, &library) ? library.dli_fbase : nullptr;
}

} // namespace

// Never destroyed, since kernels may run while the process ends.
Ledger &Ledger::instance() {
  static auto *ledger = new Ledger;
  return *ledger;
}

void Ledger::add(const Entry &entry) {
  std::scoped_lock lock(mutex);
  entries.insert_or_assign(entry.start, entry);
}

void Ledger::remove(const std::byte *start) {
  std::scoped_lock lock(mutex);
  entries.erase(start);
  ++endings;
}

void *Ledger::allocate(size_t size, const char *kind) {
  // Pages that are never touched take no memory.
  size_t gap = isGuarded ? std::clamp(size, smallestGap, largestGap) / alignment * alignment : 0;
  void *memory = nullptr;
  if (posix_memalign(&memory, alignment, size + 2 * gap) != 0)
    return nullptr;
  std::byte *start = static_cast<std::byte *>(memory) + gap;
  poisonForHost(start - gap, gap);
  poisonForHost(start + size, gap);
  add({{start, size, kind}, gap});
  return start;
}

void Ledger::markFreed(void *memory) {
  std::scoped_lock lock(mutex);
  entries.at(static_cast<std::byte *>(memory)).isFreed = true;
  ++endings;
}

void Ledger::giveBack(std::map<const std::byte *, Entry>::iterator entry) {
  auto *memory = const_cast<std::byte *>(entry->first - entry->second.gap);
  if (__asan_unpoison_memory_region)
    __asan_unpoison_memory_region(memory, entry->second.size + 2 * entry->second.gap);
  std::free(memory);
  entries.erase(entry);
}

void Ledger::release(void *memory) {
  std::scoped_lock lock(mutex);
  ++endings;
  auto found = entries.find(static_cast<std::byte *>(memory));
  if (found == entries.end())
    return std::free(memory);
  if (!isGuarded)
    return giveBack(found);
  auto bytesOf = [](const Entry &entry) { return entry.size + 2 * entry.gap; };
  while (quarantinedBytes > quarantineLimit) {
    auto oldest = entries.find(quarantine.front());
    quarantine.pop_front();
    quarantinedBytes -= bytesOf(oldest->second);
    giveBack(oldest);
  }
  Entry &entry = found->second;
  entry.isFreed = true;
  dropPages(memory, entry.size);
  poisonForHost(entry.start, entry.size);
  quarantine.push_back(entry.start);
  quarantinedBytes += bytesOf(entry);
}

void Ledger::addHostMemory(std::span<std::byte> memory) {
  add({{memory.data(), memory.size(), "registered host memory"}});
}

void Ledger::addImage(const ImageInfo &image, Table *table) {
  if (!table) {
    const void *library = libraryAt(&image);
    std::scoped_lock lock(mutex);
    uncheckedImages.insert(library);
    return;
  }
  table->checker = check;
  for (const VariableInfo &variable : std::span(table->variables, table->variableCount))
    add({{variable.address, variable.size, "global variable", variable.name}});
}

void Ledger::removeImage(const ImageInfo &image, Table *table) {
  if (!table) {
    const void *library = libraryAt(&image);
    std::scoped_lock lock(mutex);
    uncheckedImages.erase(library);
    return;
  }
  for (const VariableInfo &variable : std::span(table->variables, table->variableCount))
    remove(variable.address);
}

bool Ledger::isInUncheckedImage(const std::byte *address) {
  const void *library = libraryAt(address);
  std::scoped_lock lock(mutex);
  return uncheckedImages.contains(library);
}

Region Ledger::nearest(const std::byte *address) {
  std::scoped_lock lock(mutex);
  auto after = entries.upper_bound(address);
  if (after == entries.begin())
    return after == entries.end() ? Region() : after->second;
  const Region &before = std::prev(after)->second;
  return after != entries.end() && after->second.distanceTo(address) < before.distanceTo(address)
             ? after->second
             : before;
}

} // namespace xvcc::cpu::sanitizer

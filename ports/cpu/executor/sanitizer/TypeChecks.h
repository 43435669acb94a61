// -fsanitize=type: remembers how each byte was last written and read in one worker's block. No
// optimiser sees two blocks or two launches together.
#pragma once

#include "ports/cpu/sanitizer/Format.h"

#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

namespace xvcc::cpu::sanitizer {

class TypeChecks {
public:
  void startBlock(const Block &running, uint32_t threadCount);
  /// The running thread passes a barrier or a fence.
  void order() { ++stretches[block->thread[3]]; }
  /// The memory has no type any more.
  void forget(const std::byte *address, size_t size);
  void verify(const Check &check, const Place *place, const std::byte *address, size_t size);

private:
  struct Access {
    const Check *check = nullptr;
    const Place *place = nullptr;
    uint32_t thread = 0;
    /// How many barriers and fences that thread had passed.
    uint32_t stretch = 0;

    bool operator==(const Access &) const = default;
  };
  struct History {
    Access write, read;

    bool operator==(const History &) const = default;
  };
  static constexpr size_t lineBytes = 32;
  using Line = std::array<History, lineBytes>;

  History &historyOf(const std::byte *address);
  void compare(const Access &now, const Access &earlier);

  const Block *block = nullptr;
  std::vector<uint32_t> stretches;
  std::unordered_map<uintptr_t, Line> lines;
  Line *lastLine = nullptr;
  uintptr_t lastNumber = 0;
  std::set<std::pair<const Place *, const Place *>> reported;
};

} // namespace xvcc::cpu::sanitizer

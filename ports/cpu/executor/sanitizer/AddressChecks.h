// -fsanitize=address: each access must lie within one live variable or allocation.
#pragma once

#include "ports/cpu/executor/sanitizer/Ledger.h"

namespace xvcc::cpu::sanitizer {

/// For one worker's block.
class AddressChecks {
public:
  void startBlock(const Grid &grid, const Block &running);
  void startThread() { ownLocals().clear(); }
  void addShared(const Region &variable);
  void addLocal(const Region &variable) { ownLocals().push_back(variable); }
  void endLocals(const std::byte *first);

  /// Does not return if the access is a fault.
  void verify(const Check &check, const Place *place, const std::byte *address, size_t size,
              const std::byte *variable);

private:
  std::vector<Region> &ownLocals() { return locals[block->thread[3]]; }
  /// The region that holds `address`, or else the nearest one in its kind of memory.
  Region nearest(const std::byte *address);
  Region nearestInLedger(const std::byte *address);

  const Block *block = nullptr;
  Region parameters;
  std::vector<Region> shared;
  /// For each thread.
  std::vector<std::vector<Region>> locals;
  /// What the ledger answered last, in its `generation`.
  std::array<Region, 16> recent;
  size_t nextRecent = 0;
  uint64_t generation = 0;
};

} // namespace xvcc::cpu::sanitizer

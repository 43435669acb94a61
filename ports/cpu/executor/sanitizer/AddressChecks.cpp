#include "ports/cpu/executor/sanitizer/AddressChecks.h"

#include "ports/cpu/executor/Worker.h"
#include "ports/cpu/executor/sanitizer/Reports.h"

#include <algorithm>
#include <cstdio>

namespace xvcc::cpu::sanitizer {
namespace {

using runtime::Status;

/// Further from any region than this, or than its size, an address has nothing to do with it.
constexpr size_t nearBytes = 4096;

Region nearestOf(const std::vector<Region> &regions, const std::byte *address) {
  Region best;
  for (auto region = regions.rbegin(); region != regions.rend(); ++region) {
    if (region->holds(address, 1) || (region->start == address && *region->kind))
      return *region;
    if (*region->kind && (!best.start || region->distanceTo(address) < best.distanceTo(address)))
      best = *region;
  }
  return best;
}

std::string bytes(size_t count) {
  return std::to_string(count) + (count == 1 ? " byte" : " bytes");
}

std::string relate(const std::byte *address, const Region &region) {
  std::string what = region.kind + (*region.name ? " '" + std::string(region.name) + "'" : "") +
                     " of " + bytes(region.size) + (region.isFreed ? ", which was freed" : "");
  if (address < region.start)
    return bytes(region.start - address) + " before " + what;
  if (address >= region.start + region.size)
    return bytes(address - (region.start + region.size)) + " after " + what;
  return "at offset " + std::to_string(address - region.start) + " of " + what;
}

std::string locate(const std::byte *address, const Region &region, bool isItsVariable) {
  std::array<char, 32> digits = {};
  std::snprintf(digits.data(), digits.size(), "0x%zx", reinterpret_cast<size_t>(address));
  std::string subject = "  the address " + std::string(digits.data());
  const Block &block = Worker::running().block();
  if (region.start &&
      (isItsVariable || region.distanceTo(address) <= std::max(nearBytes, region.size)))
    return subject + " is " + relate(address, region) + "\n";
  if (reinterpret_cast<size_t>(address) < nearBytes)
    return subject + " comes from a null pointer\n";
  if (address >= block.localBegin && address < block.localEnd)
    return subject + " is in no local variable that this thread still has\n";
  return subject + " is in no memory that CUDA allocated or registered; is it the host's?\n";
}

} // namespace

void AddressChecks::startBlock(const Grid &grid, const Block &running) {
  block = &running;
  std::span layout(grid.kernel->parameters, grid.kernel->parameterCount);
  parameters = {grid.parameters, layout.empty() ? 0 : layout.back().offset + layout.back().size,
                "the kernel's parameters"};
  shared = {{reinterpret_cast<const std::byte *>(block) + dynamicSharedOffset,
             grid.dynamicSharedBytes, "dynamic shared memory"}};
  locals.resize(grid.threadsPerBlock());
}

void AddressChecks::addShared(const Region &variable) {
  if (std::ranges::count(shared, variable.start, &Region::start) == 0)
    shared.push_back(variable);
}

void AddressChecks::endLocals(const std::byte *first) {
  std::vector<Region> &own = ownLocals();
  own.erase(std::ranges::find(own, first, &Region::start), own.end());
}

Region AddressChecks::nearestInLedger(const std::byte *address) {
  Ledger &ledger = Ledger::instance();
  if (uint64_t now = ledger.generation(); now != generation) {
    recent = {};
    generation = now;
  }
  for (const Region &region : recent)
    if (region.holds(address, 1))
      return region;
  return recent[nextRecent++ % recent.size()] = ledger.nearest(address);
}

Region AddressChecks::nearest(const std::byte *address) {
  if (Region{reinterpret_cast<const std::byte *>(block), sharedEnd}.holds(address, 1))
    return nearestOf(shared, address);
  if (address >= block->localBegin && address < block->localEnd)
    return nearestOf(ownLocals(), address);
  if (parameters.holds(address, 1))
    return parameters;
  Region region = nearestInLedger(address);
  return parameters.distanceTo(address) < region.distanceTo(address) ? parameters : region;
}

void AddressChecks::verify(const Check &check, const Place *place, const std::byte *address,
                           size_t size, const std::byte *variable) {
  if (size == 0)
    return;
  Region region = nearest(variable ? variable : address);
  bool isInside =
      region.holds(address, size) || (!variable && Ledger::instance().isInUncheckedImage(address));
  bool isFreed = region.isFreed && region.distanceTo(address) == 0;
  bool isAligned = (reinterpret_cast<size_t>(address) & (check.alignment - 1)) == 0;
  if (isInside && !isFreed && isAligned)
    return;

  Worker &worker = Worker::running();
  bool isMisaligned = isInside && !isFreed;
  Status status = isMisaligned ? Status::MisalignedAddress : Status::IllegalAddress;
  if (worker.failFirst(status)) {
    std::string fault = isFreed ? "use-after-free " : isInside ? "misaligned " : "out-of-bounds ";
    fault += (check.event == Event::Read ? "read of " : "write of ") + bytes(size);
    if (isMisaligned)
      fault += ", which needs a multiple of " + std::to_string(check.alignment);
    report(place, fault, locate(address, region, variable != nullptr));
  }
  worker.abandon(status);
}

} // namespace xvcc::cpu::sanitizer

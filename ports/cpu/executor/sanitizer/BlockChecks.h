#pragma once

#include "ports/cpu/executor/sanitizer/AddressChecks.h"
#include "ports/cpu/executor/sanitizer/TypeChecks.h"

namespace xvcc::cpu::sanitizer {

/// What a worker knows of its block.
struct BlockChecks {
  AddressChecks addresses;
  TypeChecks types;
};

/// The `Checker` of every image.
void check(const Check *check, const Place *place, const std::byte *address, size_t size,
           const std::byte *variable);

} // namespace xvcc::cpu::sanitizer

// The contract between a sanitized image and the executor. Every field has 8 bytes.
#pragma once

#include "ports/cpu/ImageFormat.h"

#include <algorithm>
#include <span>

namespace xvcc::cpu::sanitizer {

/// Only a sanitized image has the first, and only one that checks addresses the second.
inline constexpr const char *tableSymbol = "xvcc_sanitizer";
inline constexpr const char *addressesSymbol = "xvcc_checks_addresses";

/// The unused bytes after each variable.
inline constexpr size_t gapBytes = 256;

/// An access is to an object of this type, at this offset.
struct TypeStep {
  uint64_t nameHash;
  uint64_t offset;

  bool operator==(const TypeStep &) const = default;
};

inline bool mayAlias(std::span<const TypeStep> one, std::span<const TypeStep> other) {
  return std::ranges::count(one, other.front()) > 0 || std::ranges::count(other, one.front()) > 0;
}

/// The steps lead from the outermost struct to the member's own type, and on to `char`.
struct AccessType {
  const char *name;
  const TypeStep *steps;
  uint64_t stepCount;
  /// The step that is the member's own type.
  uint64_t scalarStep;
};

enum class Event : uint64_t {
  Read,
  Write,
  /// A barrier or a fence, which no access can be moved past.
  Order,
  StartThread,
  AddLocal,
  AddShared,
  /// This local variable ends, and all that were added after it.
  EndLocals,
};

enum CheckFlag : uint64_t {
  ChecksAddress = 1,
  ChecksType = 2,
  /// The access is one member of a copy of a whole struct.
  IsCopy = 4,
};

struct Check {
  Event event;
  uint64_t flags = 0;
  uint64_t alignment = 1;
  /// Null for an access that may alias anything.
  const AccessType *type = nullptr;
  /// Of a variable that is added.
  const char *name = nullptr;
};

struct Place {
  const char *file;
  uint64_t line;
  uint64_t column;
  /// The call that was inlined, or null.
  const Place *caller;
};

/// `variable` is the start of the one that the address was computed from, or null if unknown.
using Checker = void (*)(const Check *check, const Place *place, const std::byte *address,
                         size_t size, const std::byte *variable);

struct Table {
  /// The loader sets it.
  Checker checker;
  /// All of the image's, with its strings and constant tables.
  const VariableInfo *variables;
  uint64_t variableCount;
};

} // namespace xvcc::cpu::sanitizer

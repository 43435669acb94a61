#pragma once

#include <library_types.h>

namespace xvcc::libraries {

/// Answers a library's GetProperty. Returns false for a bad argument.
inline bool giveVersionPart(libraryPropertyType type, int *value, int major, int minor, int patch) {
  if (!value || static_cast<unsigned>(type) > PATCH_LEVEL)
    return false;
  *value = type == MAJOR_VERSION ? major : type == MINOR_VERSION ? minor : patch;
  return true;
}

} // namespace xvcc::libraries

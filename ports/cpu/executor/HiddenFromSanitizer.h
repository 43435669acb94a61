#pragma once

// These are null unless the program has ThreadSanitizer.
// NOLINTBEGIN(readability-identifier-naming): the sanitizer's names
extern "C" [[gnu::weak, gnu::visibility("default")]] void AnnotateIgnoreWritesBegin(const char *,
                                                                                    int);
extern "C" [[gnu::weak, gnu::visibility("default")]] void AnnotateIgnoreWritesEnd(const char *,
                                                                                  int);
// NOLINTEND(readability-identifier-naming)

namespace xvcc::cpu {

/// While this lives, ThreadSanitizer ignores the thread's accesses. It sees the C library calls of
/// oneTBB and of kernels, but not the atomics that order them, and so would report false races.
class HiddenFromSanitizer {
public:
  HiddenFromSanitizer() {
    if (AnnotateIgnoreWritesBegin)
      AnnotateIgnoreWritesBegin("", 0);
  }
  ~HiddenFromSanitizer() {
    if (AnnotateIgnoreWritesEnd)
      AnnotateIgnoreWritesEnd("", 0);
  }
  HiddenFromSanitizer(const HiddenFromSanitizer &) = delete;
  HiddenFromSanitizer &operator=(const HiddenFromSanitizer &) = delete;
};

} // namespace xvcc::cpu

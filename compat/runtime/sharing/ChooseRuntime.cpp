// A program and each library that it opens may have their own copy of the runtime. NVIDIA's copies
// share a driver, so pointers and streams pass between them. Here the first copy to be called does
// the work of all; see EntryPoints.S.
#include <dlfcn.h>
#include <link.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace {

struct Note {
  ElfW(Nhdr) header;
  /// The same for copies whose tables match.
  char name[16];
  /// The distance from here to that copy's xvccChosenTable.
  int32_t toChoice;
};

} // namespace

extern "C" {
extern const Note xvccNote;
extern const void *const xvccOwnTable[];
const void *xvccChosenTable = nullptr;
}

namespace {

const void *choiceAmong(std::span<const char> notes) {
  for (size_t at = 0; at + sizeof(Note) <= notes.size(); at += alignof(Note)) {
    if (std::memcmp(&notes[at], &xvccNote, offsetof(Note, toChoice)) != 0)
      continue;
    const int32_t &distance = reinterpret_cast<const Note *>(&notes[at])->toChoice;
    return *reinterpret_cast<const void *const *>(reinterpret_cast<const char *>(&distance) +
                                                  distance);
  }
  return nullptr;
}

int findChoice(dl_phdr_info *object, size_t, void *result) {
  auto &choice = *static_cast<const void **>(result);
  for (const auto &segment : std::span(object->dlpi_phdr, object->dlpi_phnum))
    if (segment.p_type == PT_NOTE && !choice)
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
      choice = choiceAmong(
          {reinterpret_cast<const char *>(object->dlpi_addr + segment.p_vaddr), segment.p_memsz});
  return choice != nullptr;
}

} // namespace

extern "C" void xvccChooseTable() {
  // The outer walk only holds the loader's lock, so that two copies can't both be first.
  dl_iterate_phdr(
      [](dl_phdr_info *, size_t, void *) {
        const void *choice = nullptr;
        dl_iterate_phdr(findChoice, static_cast<void *>(&choice));
        xvccChosenTable = choice ? choice : static_cast<const void *>(xvccOwnTable);
        return 1;
      },
      nullptr);
  // A library that works for others must outlive its dlclose.
  if (Dl_info owner;
      xvccChosenTable != static_cast<const void *>(xvccOwnTable) && dladdr(xvccChosenTable, &owner))
    if (!dlopen(owner.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE))
      dlerror(); // It is the program itself.
}

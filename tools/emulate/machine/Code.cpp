#include "tools/emulate/machine/Code.h"

#include <algorithm>
#include <cstring>
#include <elf.h>

namespace xvcc::emulate {

std::shared_ptr<Code> Code::of(Allocation &allocation, Card card) {
  static std::mutex mutex;
  std::lock_guard lock(mutex);
  if (!allocation.code)
    allocation.code = std::make_shared<Code>(allocation, card);
  return allocation.code;
}

Code::Code(const Allocation &allocation, Card card)
    : card(card), image(allocation.bytes), base(allocation.address), start(base),
      size(allocation.size) {
  // ROCr's copy kernels are bare machine code; all else is an ELF file's loaded segments.
  if (std::memcmp(image.get(), ELFMAG, SELFMAG) == 0)
    readProgramHeaders();
  slots = decltype(slots)((size + 3) / 4 * 2);
}

void Code::readProgramHeaders() {
  auto *header = reinterpret_cast<const Elf64_Ehdr *>(image.get());
  auto *segments = reinterpret_cast<const Elf64_Phdr *>(image.get() + header->e_phoff);
  for (const Elf64_Phdr &segment : std::span(segments, header->e_phnum)) {
    if (segment.p_type == PT_DYNAMIC)
      dynamicSection = image.get() + segment.p_vaddr;
    if (segment.p_type == PT_LOAD && segment.p_flags & PF_X) {
      start = base + segment.p_vaddr;
      size = segment.p_memsz;
    }
  }
}

const Instruction &Code::decodeAt(uint64_t pc, unsigned lanes) {
  std::lock_guard lock(decoding);
  decoded.push_back(decode(card, lanes, {image.get() + (pc - base), start + size - pc}));
  slot(pc, lanes).store(decoded.back().get(), std::memory_order_release);
  return *decoded.back();
}

std::string Code::symbolAt(uint64_t address) const {
  auto table = [&](int64_t tag) -> const std::byte * {
    for (auto *entry = reinterpret_cast<const Elf64_Dyn *>(dynamicSection);
         entry && entry->d_tag != DT_NULL; ++entry)
      if (entry->d_tag == tag)
        return image.get() + entry->d_un.d_ptr;
    return nullptr;
  };
  // The hash table's second word is the number of symbols.
  auto *hash = reinterpret_cast<const uint32_t *>(table(DT_HASH));
  if (!hash)
    return {};
  for (auto &symbol : std::span(reinterpret_cast<const Elf64_Sym *>(table(DT_SYMTAB)), hash[1]))
    // A kernel in assembly may have no size.
    if (offsetOf(address) - symbol.st_value < std::max<uint64_t>(symbol.st_size, 1))
      return reinterpret_cast<const char *>(table(DT_STRTAB)) + symbol.st_name;
  return {};
}

} // namespace xvcc::emulate

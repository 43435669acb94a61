#include "compat/runtime/Capability.h"

#include "compat/runtime/Registry.h"

#include <elf.h>

#include <algorithm>
#include <cstring>

namespace xvcc::runtime {

// xvcc_prelude.h stores the number as a variable's size. Loading every image to ask would be slow.
int architectureOf(const Image &image) {
  const char *file = reinterpret_cast<const char *>(image.bytes.data());
  if (image.bytes.size() < sizeof(Elf64_Ehdr) || std::memcmp(file, ELFMAG, SELFMAG) != 0)
    return 0;
  const auto *header = reinterpret_cast<const Elf64_Ehdr *>(file);
  std::span sections(reinterpret_cast<const Elf64_Shdr *>(file + header->e_shoff), header->e_shnum);
  auto table = std::ranges::find(sections, SHT_SYMTAB, &Elf64_Shdr::sh_type);
  if (table == sections.end())
    return 0;
  const char *names = file + sections[table->sh_link].sh_offset;
  int newest = 0;
  for (const Elf64_Sym &symbol :
       std::span(reinterpret_cast<const Elf64_Sym *>(file + table->sh_offset),
                 table->sh_size / sizeof(Elf64_Sym)))
    if (std::string_view(names + symbol.st_name).starts_with("__xvcc_ptx_version"))
      newest = std::max(newest, static_cast<int>(symbol.st_size));
  return newest;
}

int capabilityOf(const Device &device) {
  const DeviceDescription &own = device.description();
  return std::max(10 * own.major + own.minor, Registry::instance().newestArchitectureFor(device));
}

} // namespace xvcc::runtime

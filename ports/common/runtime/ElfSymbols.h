// The symbols of a loadable image.
#pragma once

#include <elf.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

namespace xvcc::runtime {

struct ElfSymbol {
  std::string_view name;
  size_t size;
};

inline std::vector<ElfSymbol> symbolsOf(std::span<const std::byte> image) {
  const char *file = reinterpret_cast<const char *>(image.data());
  const auto *header = reinterpret_cast<const Elf64_Ehdr *>(file);
  std::span sections(reinterpret_cast<const Elf64_Shdr *>(file + header->e_shoff), header->e_shnum);
  std::vector<ElfSymbol> symbols;
  if (auto table = std::ranges::find(sections, SHT_SYMTAB, &Elf64_Shdr::sh_type);
      table != sections.end())
    for (const Elf64_Sym &symbol :
         std::span(reinterpret_cast<const Elf64_Sym *>(file + table->sh_offset),
                   table->sh_size / sizeof(Elf64_Sym)))
      symbols.push_back(
          {file + sections[table->sh_link].sh_offset + symbol.st_name, symbol.st_size});
  return symbols;
}

} // namespace xvcc::runtime

#pragma once

#include "tools/emulate/machine/Card.h"

#include <span>
#include <string>

namespace xvcc::emulate {

struct Disassembly {
  std::string text;
  size_t size;
};

// LLVM's reading of the first instruction of `bytes`. Throws a Fault if there is none.
Disassembly disassemble(Card card, unsigned lanes, std::span<const std::byte> bytes);

} // namespace xvcc::emulate

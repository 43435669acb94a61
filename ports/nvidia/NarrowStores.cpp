// LLVM's registers have no type, and ptxas 13.0 infers one. If it infers a float, a narrow store
// converts the value to an integer instead of taking its low bits.
//
//   mul.f32 %r3, %r1, %r2;
//   st.global.b8 [%rd4], %r3;     { .reg .b16 low; cvt.u16.u32 low, %r3; st.global.b8 [%rd4], low;
//   }
#include "ports/nvidia/NarrowStores.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace xvcc {

void narrowStoredRegisters(StringRef ptx, raw_ostream &output) {
  enum Part { Store = 1, Width, Register, Class };
  Regex store(R"(^(st\.[^ ]*\.?b(8|16|32)[[:space:]]+\[[^]]*\],) (%(r|rd)[0-9]+);$)");
  ListSeparator newline("\n");
  for (StringRef line : split(ptx, '\n')) {
    output << newline;
    SmallVector<StringRef> parts;
    if (!line.starts_with("\tst.") || !store.match(line.trim(), &parts) ||
        (parts[Width] == "32" && parts[Class] == "r")) {
      output << line;
      continue;
    }
    output << formatv("\t{{ .reg .b{0} %low; cvt.u{0}.u{1} %low, {2}; {3} %low; }",
                      parts[Width] == "32" ? 32 : 16, parts[Class] == "r" ? 32 : 64,
                      parts[Register], parts[Store]);
  }
}

} // namespace xvcc

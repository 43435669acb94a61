// LLVM's registers have no type, and ptxas 13.0 infers one. If it infers a float or a half, a
// narrow store converts the value to an integer instead of taking its low bits. Stores in inline
// PTX meet the same fault, so this works on the text.
//
// Before:  mul.f32 %r3, %r1, %r2;
//          st.global.b8 [%rd4], %r3;
// After:   mul.f32 %r3, %r1, %r2;
//          { .reg .b16 %low0; cvt.u16.u32 %low0, %r3; st.global.b8 [%rd4], %low0; }
#include "ports/nvidia/NarrowStores.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace xvcc {
namespace {

/// The width of one of LLVM's registers, or 0 for any other operand.
unsigned widthOf(StringRef operand) {
  return StringSwitch<unsigned>(operand.rtrim("0123456789"))
      .Case("%rs", 16)
      .Case("%r", 32)
      .Case("%rd", 64)
      .Default(0);
}

/// Writes `text`, which ends with an instruction's semicolon.
void writeStatement(StringRef text, raw_ostream &output) {
  enum Part { Whole, Boundary, Head, Guard, Width, Sources, Tail };
  static const Regex store(R"((^|[[:space:]{}:])((@[^[:space:]]+[[:space:]]+)?)"
                           R"(st\.[^[:space:]]*[bsu](8|16|32)[[:space:]]*\[[^]]*\][ ,]*\{?))"
                           R"(([^},;]+|[^};]+\})(,[^;]*)?;$)");
  SmallVector<StringRef> parts;
  if (!text.contains("st.") || !store.match(text, &parts)) {
    output << text;
    return;
  }
  unsigned stored = 0;
  to_integer(parts[Width], stored);
  StringRef sources = parts[Sources].rtrim('}');
  std::string conversions;
  SmallVector<std::string> narrowed;
  for (StringRef source : split(sources, ',')) {
    source = source.trim();
    if (widthOf(source) <= stored) {
      narrowed.push_back(source.str());
      continue;
    }
    narrowed.push_back(formatv("%low{0}", narrowed.size()));
    conversions += formatv(".reg .b{0} {1}; cvt.u{0}.u{2} {1}, {3}; ", std::max(stored, 16U),
                           narrowed.back(), widthOf(source), source);
  }
  if (conversions.empty()) {
    output << text;
    return;
  }
  output << text.take_front(parts[Head].data() - text.data()) << "{ " << conversions << parts[Head]
         << join(narrowed, ", ") << text.drop_front(sources.end() - text.data()) << " }";
}

} // namespace

void narrowStoredRegisters(StringRef ptx, raw_ostream &output) {
  for (size_t end = 0; (end = ptx.find(';')) != StringRef::npos; ptx = ptx.drop_front(end + 1))
    writeStatement(ptx.take_front(end + 1), output);
  output << ptx;
}

} // namespace xvcc

// The types are those that -fstrict-aliasing gives the optimiser, so the two can't disagree.
//
//   !{!float2, !float, i64 4}    "float at offset 4 of float2": float2+4, float+0, char+0
#include "ports/cpu/sanitizer/AccessTypes.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/xxhash.h>

using namespace llvm;

namespace xvcc::cpu::sanitizer {
namespace {

StringRef nameOf(const MDNode &type) { return cast<MDString>(type.getOperand(0))->getString(); }

uint64_t numberAt(const MDNode &node, unsigned index) {
  return mdconst::extract<ConstantInt>(node.getOperand(index))->getZExtValue();
}

/// clang writes "_ZTS3Foo" for Foo, and "p2 int" for `int **`.
std::string readable(StringRef name) {
  StringRef pointee = name;
  if (unsigned depth = 0; pointee.consume_front("p") && !pointee.consumeInteger(10, depth) &&
                          pointee.consume_front(" "))
    return readable(pointee) + " " + std::string(depth, '*');
  if (name == "any pointer")
    return "void *";
  std::string demangled = demangle(name);
  StringRef type = demangled;
  type.consume_front("typeinfo name for ");
  type.consume_front("omnipotent ");
  return type.str();
}

/// The member that holds `offset`, which becomes relative to it. A scalar's one member is the type
/// that it may be read as.
const MDNode *memberAt(const MDNode &type, uint64_t &offset) {
  if (type.getNumOperands() < 3)
    return nullptr;
  unsigned member = 1;
  while (member + 2 < type.getNumOperands() && numberAt(type, member + 3) <= offset)
    member += 2;
  offset -= numberAt(type, member + 1);
  return cast<MDNode>(type.getOperand(member));
}

} // namespace

Constant *describeType(Records &records, const MDNode *tag) {
  if (!tag)
    return nullptr;
  const auto *outer = cast<MDNode>(tag->getOperand(0)), *scalar = cast<MDNode>(tag->getOperand(1));
  if (outer == scalar && nameOf(*scalar) == "omnipotent char")
    return nullptr;
  uint64_t offset = numberAt(*tag, 2), scalarStep = 0;
  std::string name = "'" + readable(nameOf(*scalar)) + "'";
  if (outer != scalar)
    name += " at offset " + std::to_string(offset) + " of '" + readable(nameOf(*outer)) + "'";
  SmallVector<Constant *> steps;
  for (const MDNode *type = outer; type; type = memberAt(*type, offset)) {
    if (type == scalar)
      scalarStep = steps.size() / 2;
    steps.append({records.number(xxh3_64bits(nameOf(*type))), records.number(offset)});
  }
  return records.record({records.text(name), records.record(steps),
                         records.number(steps.size() / 2), records.number(scalarStep)});
}

} // namespace xvcc::cpu::sanitizer

// Comparisons. One operation per type finds how the sources relate, and each mnemonic accepts some
// of the relations.
#include "tools/emulate/isa/Floats.h"
#include "tools/emulate/isa/VectorTable.h"

namespace xvcc::emulate {
namespace {

enum Relation : u32 { less = 1, equal = 2, greater = 4, unordered = 8 };

// In the order of their opcodes, which is also that of the sets of relations.
constexpr std::string_view integerTests = "f lt eq le gt ne ge t";
constexpr std::string_view floatTests = "f lt eq le gt lg ge o u nge nlg ngt nle neq nlt t";

template <typename T> void defineTests(VectorTable &table, const std::string &type) {
  VectorOperation operation = vectorOperation(
      [](T a, T b) {
        return Condition{a < b ? less : a == b ? equal : a > b ? greater : unordered};
      },
      Denormals::ByMode);
  operation.accepted = 0;
  for (std::string_view test : split(isFloat(typeOf<T>) ? floatTests : integerTests, ' ')) {
    table.add("v_cmp_" + std::string(test) + "_" + type, 0, operation);
    ++operation.accepted;
  }
}

// Signalling and quiet NaN, then the classes from -infinity to +infinity.
template <typename T> unsigned classOf(T x) {
  if (isNan(x))
    return isSignalling(x) ? 0 : 1;
  unsigned size = isInfinite(x) ? 3 : biasedExponent(x) != 0 ? 2 : magnitudeBits(x) != 0;
  return isNegative(x) ? 5 - size : 6 + size;
}

template <typename T, typename Classes> void defineFloatTests(VectorTable &table) {
  defineTests<T>(table, "f" + std::to_string(widthOf<T>));
  table.define<T>(
      "v_cmp_class_f#", [](T x, Classes classes) { return Condition{u32(classes) >> classOf(x)}; },
      Denormals::Untouched);
}

} // namespace

void defineComparisons(VectorTable &table) {
  defineTests<i16>(table, "i16");
  defineTests<u16>(table, "u16");
  defineTests<i32>(table, "i32");
  defineTests<u32>(table, "u32");
  defineTests<i64>(table, "i64");
  defineTests<u64>(table, "u64");
  defineFloatTests<f16, u16>(table);
  defineFloatTests<f32, u32>(table);
  defineFloatTests<f64, u32>(table);
}

} // namespace xvcc::emulate

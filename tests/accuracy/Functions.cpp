#include "tests/accuracy/Functions.h"

#include "tests/accuracy/Table.h"

#include <algorithm>
#include <cstdio>
#include <stdexcept>

namespace xvcc::accuracy {
namespace {

Range Uniform(double low, double high) { return {Range::Spread::Uniform, low, high}; }
Range Logarithmic(double low, double high) { return {Range::Spread::Logarithmic, low, high}; }
Range Integers(double low, double high) { return {Range::Spread::Integers, low, high}; }
template <class... R> std::vector<Range> Inputs(R... ranges) { return {ranges...}; }

uint64_t signMaskOf(Type type) { return uint64_t{1} << (type == Type::Float ? 31 : 63); }

} // namespace

const std::vector<Function> &allFunctions() {
#define XVCC_MATH_FUNCTION(name, Result, parameters, kind, bound, ...)                             \
  __VA_OPT__({#name, signatureOf<Result parameters>, Kind::kind, bound, __VA_ARGS__}, )
  static const std::vector<Function> functions = {
#include "mathlib/functions.def"
  };
  return functions;
}

const Function *findFunction(std::string_view name) {
  const auto found = std::ranges::find(allFunctions(), name, &Function::name);
  return found == allFunctions().end() ? nullptr : &*found;
}

Type Function::precision() const {
  return signature.argument[isFloating(signature.argument[0]) ? 0 : 1];
}

std::string Function::family() const {
  std::string_view stem = name;
  for (const std::string_view prefix : {"__xvcc_fast_", "__"})
    if (stem.starts_with(prefix))
      stem.remove_prefix(prefix.size());
  if (precision() == Type::Float)
    stem.remove_suffix(1);
  return std::string(stem);
}

const Range &Function::rangeOf(int argument) const {
  return inputs[std::min<size_t>(argument, inputs.size() - 1)];
}

long double valueOf(Type type, Slot slot) {
  switch (type) {
  case Type::Float:
    return unpack<float>(slot);
  case Type::Double:
    return unpack<double>(slot);
  case Type::Int:
    return unpack<int32_t>(slot);
  default:
    return unpack<int64_t>(slot);
  }
}

Slot slotOf(Type type, long double value) {
  switch (type) {
  case Type::Float:
    return pack(static_cast<float>(value));
  case Type::Double:
    return pack(static_cast<double>(value));
  case Type::Int:
    return pack(static_cast<int32_t>(value));
  default:
    return pack(static_cast<int64_t>(value));
  }
}

int64_t stepOf(Type type, Slot slot) {
  const auto bits = unpack<uint64_t>(slot);
  const auto size = static_cast<int64_t>(bits & ~signMaskOf(type));
  return bits & signMaskOf(type) ? -size : size;
}

Slot slotAtStep(Type type, int64_t step) {
  const int64_t infinite = type == Type::Float ? 0x7f800000 : int64_t{0x7ff} << 52;
  return pack<uint64_t>(std::min(std::abs(step), infinite) | (step < 0 ? signMaskOf(type) : 0));
}

std::string formatSlots(const Type *types, const Slot *slots, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    const long double value = valueOf(types[i], slots[i]);
    char digits[32];
    if (isFloating(types[i]))
      std::snprintf(digits, sizeof digits, "%a", static_cast<double>(value));
    else
      std::snprintf(digits, sizeof digits, "%.0Lf", value);
    text.append(i ? "," : "").append(digits);
  }
  return text;
}

std::string formatArguments(const Function &function, const Arguments &arguments) {
  return formatSlots(function.signature.argument, arguments.data(), function.signature.arguments);
}

Arguments parseArguments(const Function &function, const std::string &text) {
  const std::vector<std::string> words = split(text, ',');
  if (std::ssize(words) != function.signature.arguments)
    throw std::runtime_error("'" + text + "' is not a list of arguments for " + function.name);
  Arguments arguments;
  for (size_t i = 0; i < words.size(); ++i)
    arguments[i] = slotOf(function.signature.argument[i], std::stold(words[i]));
  return arguments;
}

} // namespace xvcc::accuracy

// The reference evaluator for the kernels of values.py. It takes each statement's operands from
// the kernel's own results, and works out every value that the contract allows for the statement.
#pragma once

#include "check.cuh"

#include <algorithm>
#include <optional>
#include <sstream>
#include <string>

constexpr int kInputSlots = 6;
constexpr int kSlots = 320;
constexpr int kThreads = 32;

/// Read from one letter for each setting that is not at its default.
struct Policy {
  bool flushes, fuses, truncates;
  bool approximatesDivision, approximatesRoot, regroups, ignoresZeroSign, noNans, noInfs;

  explicit Policy(const std::string &letters) {
    auto has = [&](char letter) { return letters.find(letter) != std::string::npos; };
    auto unmasked = [&](char letter) { return has(letter) && !has('R'); };
    flushes = has('z');
    fuses = !has('f');
    truncates = has('t');
    approximatesDivision = unmasked('d') || unmasked('r');
    approximatesRoot = unmasked('s');
    regroups = unmasked('a');
    ignoresZeroSign = unmasked('Z');
    noNans = unmasked('n');
    noInfs = unmasked('N');
  }

  float flush(float x) const {
    return flushes && std::fpclassify(x) == FP_SUBNORMAL ? std::copysign(0.F, x) : x;
  }
  bool isBrokenBy(float x) const { return (noNans && std::isnan(x)) || (noInfs && std::isinf(x)); }
};

struct Value {
  float number;
  /// If it is a product that a sum may fuse with.
  struct Product {
    float left, right;
    bool truncates;
  };
  std::optional<Product> product = std::nullopt;
};

/// The values that an expression may have. Empty if its policy does not fix its bits.
using Values = std::vector<Value>;

inline Value negated(Value value) {
  value.number = -value.number;
  if (value.product)
    value.product->left = -value.product->left;
  return value;
}

inline float truncatedProduct(float left, float right) {
  double exact = double(left) * right;
  auto nearest = float(exact);
  return std::fabs(nearest) > std::fabs(exact) ? std::nextafter(nearest, 0.F) : nearest;
}

inline Values sums(const Value &left, const Value &right, const Policy &policy) {
  Values results{{left.number + right.number}};
  for (auto [term, addend] : {std::pair(left, right.number), std::pair(right, left.number)}) {
    if (!term.product || !policy.fuses)
      continue;
    auto [a, b, truncates] = *term.product;
    results.push_back({truncates || policy.truncates ? policy.flush(truncatedProduct(a, b)) + addend
                                                     : std::fma(a, b, addend)});
  }
  return results;
}

/// NaN is ignored, and -0 is less than +0.
inline Value lesser(const Value &left, const Value &right) {
  if (left.number == right.number)
    return std::signbit(left.number) ? left : right;
  return left.number < right.number || std::isnan(right.number) ? left : right;
}

/// The operands `x` are flushed already.
inline Values compute(const std::string &name, const Values &x, const Policy &policy) {
  float a = x.front().number;
  float b = x.back().number;
  bool isRounded = name.find("_rn") != std::string::npos;
  bool isCopy = name == "neg" || name == "abs" || name == "min" || name == "max";
  if (policy.regroups && !isRounded && !isCopy)
    return {};
  if (name == "add" || name == "sub")
    return sums(x[0], name == "add" ? x[1] : negated(x[1]), policy);
  if (name == "mul" && policy.fuses)
    return {{a * b, Value::Product{a, b, policy.truncates}}};
  if (name == "mul" || name == "mul_rn")
    return {{a * b}};
  if (name == "div" && (policy.approximatesDivision || (policy.ignoresZeroSign && b == 0)))
    return {};
  if (name == "div" || name == "div_rn")
    return {{a / b}};
  if (name == "sqrt")
    return policy.approximatesRoot ? Values() : Values{{std::sqrt(a)}};
  if (name == "neg" || name == "abs")
    return {name == "neg" || std::signbit(a) ? negated(x[0]) : x[0]};
  if (name == "min" || name == "max")
    return {name == "min" ? lesser(x[0], x[1]) : negated(lesser(negated(x[0]), negated(x[1])))};
  if (name == "fma")
    return {{std::fma(a, x[1].number, b)}};
  return {{name == "add_rn" ? a + b : float(double(a) + 0x1.30000001p-128)}};
}

inline Values applyToValues(const std::string &name, Values operands, const Policy &policy) {
  // An identity need not flush.
  Values results;
  if ((name == "min" || name == "max") && operands[0].number == operands[1].number)
    results.push_back(operands[0]);
  if ((name == "mul" || name == "div") && std::fabs(operands[1].number) == 1)
    results.push_back({operands[0].number * operands[1].number});
  if (name == "mul" && std::fabs(operands[0].number) == 1)
    results.push_back({operands[0].number * operands[1].number});

  if ((name == "add" || name == "sub") && (operands[0].number == 0 || operands[1].number == 0))
    results.push_back({operands[0].number + (name == "add" ? 1 : -1) * operands[1].number});

  // The arms of a selection are only copied.
  bool selects = name == "select";
  for (size_t index = 0; index < (selects ? 2 : operands.size()); ++index) {
    if (policy.isBrokenBy(operands[index].number))
      return {};
    operands[index].number = policy.flush(operands[index].number);
  }
  if (selects)
    return {operands[0].number < operands[1].number ? operands[2] : operands[3]};

  Values computed = compute(name, operands, policy);
  if (computed.empty())
    return {};
  for (Value result : computed) {
    if (policy.isBrokenBy(result.number))
      return {};
    result.number = policy.flush(result.number);
    results.push_back(result);
    if (policy.ignoresZeroSign && result.number == 0)
      results.push_back({-result.number});
  }
  return results;
}

inline size_t operandCount(const std::string &name) {
  if (name == "neg" || name == "abs" || name == "sqrt" || name == "wide_add")
    return 1;
  return name == "select" ? 4 : name == "fma" ? 3 : 2;
}

/// Replaces the operands on top of `stack` by the results of each of their combinations.
inline void apply(const std::string &name, const Policy &policy, std::vector<Values> &stack) {
  std::vector<Values> combinations(1);
  for (size_t index = stack.size() - operandCount(name); index < stack.size(); ++index) {
    std::vector<Values> longer;
    for (const Values &combination : combinations)
      for (const Value &value : stack[index])
        longer.emplace_back(combination).push_back(value);
    combinations = longer;
  }
  stack.resize(stack.size() - operandCount(name));
  Values &all = stack.emplace_back();
  for (const Values &combination : combinations) {
    Values results = applyToValues(name, combination, policy);
    if (results.empty())
      return all.clear();
    all.insert(all.end(), results.begin(), results.end());
  }
}

struct Tally {
  long statements = 0, checked = 0;
};

/// `program` has, for each statement, its postfix form and then "=LINE".
inline void checkThread(const char *program, const float *slots, Tally &tally) {
  std::istringstream words(program);
  std::vector<Values> stack;
  const float *result = slots + kInputSlots;
  for (std::string word; words >> word;) {
    if (size_t colon = word.find(':'); colon != std::string::npos) {
      apply(word.substr(0, colon), Policy(word.substr(colon)), stack);
    } else if (word[0] != '=') {
      stack.push_back({{word[0] == 'v' ? slots[std::stoi(word.substr(1))] : std::stof(word)}});
    } else {
      float got = *result++;
      Values allowed = std::move(stack.back());
      stack.clear();
      ++tally.statements;
      tally.checked += !allowed.empty();
      auto isGot = [&](const Value &value) {
        return to_bits(value.number) == to_bits(got) ||
               (std::isnan(value.number) && std::isnan(got));
      };
      if (allowed.empty() || std::any_of(allowed.begin(), allowed.end(), isGot) || ++failures > 10)
        continue;
      std::printf("line %s: got %a, want %a, from", &word[1], got, allowed[0].number);
      for (const float *operand = slots; operand + 1 < result; ++operand)
        std::printf(" v%td=%a", operand - slots, *operand);
      std::puts("");
    }
  }
}

/// Mostly denormals, numbers whose products are denormal, and numbers that nearly cancel.
inline float randomInput() {
  constexpr uint32_t special[] = {0, 0, 0x3f800000, kInf32, kNaN32, 0x7f7fffff};
  constexpr uint32_t exponents[] = {0, 0, 1, 2, 60, 63, 120, 126, 127, 127, 127, 128, 150};
  uint32_t sign = next_random() & kSign32;
  if (next_random() % 16 == 0)
    return from_bits<float>(sign | special[next_random() % std::size(special)]);
  uint32_t exponent = exponents[next_random() % std::size(exponents)];
  return from_bits<float>(sign | exponent << 23 | (next_random() & 0x7fffff));
}

struct Kernel {
  void (*function)(float *, int);
  const char *program;
};

inline int checkKernels(std::initializer_list<Kernel> kernels) {
  Tally tally;
  for (const Kernel &kernel : kernels) {
    std::vector<float> slots(kThreads * kSlots);
    for (size_t thread = 0; thread < kThreads; ++thread)
      std::generate_n(&slots[thread * kSlots], kInputSlots, randomInput);
    Buffer<float> buffer(slots);
    kernel.function<<<1, kThreads>>>(buffer.ptr, 2);
    slots = buffer.read();
    for (size_t thread = 0; thread < kThreads; ++thread)
      checkThread(kernel.program, &slots[thread * kSlots], tally);
  }
  std::printf("%zu kernels: %ld of %ld results have fixed bits, and %d differ\n", kernels.size(),
              tally.checked, tally.statements, failures);
  expect_equal("a third of the results are checked", 3 * tally.checked > tally.statements, true);
  return finish();
}

// An instruction as LLVM prints it: `v_add_f32_e64 v0, -|v1|, 0.5 clamp`.
#pragma once

#include "tools/emulate/machine/Card.h"
#include "tools/emulate/machine/Wave.h"

#include <optional>
#include <string>
#include <vector>

namespace xvcc::emulate {

// What an instruction takes an operand for. Only I64 extends a literal's sign. A Mask is a scalar
// register with a bit for each lane.
enum class Type : uint8_t { None, B16, B32, B64, I64, F16, F32, F64, Mask, LaneIndex };

constexpr bool isFloat(Type type) { return type >= Type::F16 && type <= Type::F64; }
constexpr bool is16Bit(Type type) { return type == Type::B16 || type == Type::F16; }
constexpr bool is64Bit(Type type) {
  return type == Type::B64 || type == Type::I64 || type == Type::F64;
}

struct Operand {
  // Integer and Real are the inline constants. A Symbol is `off`, `hwreg(...)` or `sendmsg(...)`.
  enum class Kind : uint8_t { Scalar, Vector, Integer, Real, Literal, Symbol };

  static Operand scalar(unsigned index) { return {.kind = Kind::Scalar, .index = index}; }
  static Operand constant(int64_t value) { return {.kind = Kind::Integer, .integer = value}; }

  bool isRegister() const { return kind == Kind::Scalar || kind == Kind::Vector; }
  // A constant's bits, which depend on what it is taken for.
  uint64_t bits(Type type) const;
  // Where a result goes that is written to this scalar register.
  unsigned destination() const { return index == reg::zero ? reg::discard : index; }

  Kind kind = Kind::Symbol;
  unsigned index = 0;
  unsigned count = 1;
  int64_t integer = 0;
  double real = 0;
  bool highHalf = false, negate = false, absolute = false, signExtend = false;
};

// A scalar register or a constant, ready to be read.
class ScalarSource {
public:
  ScalarSource() = default;
  ScalarSource(const Operand &operand, Type type);
  uint64_t read(const Wave &wave) const { return (wave.pair(index) & width) | constant; }

private:
  unsigned index = reg::zero;
  uint64_t width = 0, constant = 0;
};

class Syntax {
public:
  Syntax(Card card, std::string_view text, uint16_t immediate);

  // Each of these removes the modifier. A flag's value is empty.
  std::optional<std::string> take(std::string_view name);
  bool takeFlag(std::string_view name) { return take(name).has_value(); }
  int64_t takeNumber(std::string_view name, int64_t absent = 0);
  std::vector<unsigned> takeList(std::string_view name);
  // A list of zeros and ones, its first element as bit 0.
  unsigned takeBits(std::string_view name, unsigned absent = 0);
  void refuseLeftoverModifiers() const;

  Card card;
  std::string mnemonic; // without the suffix of its encoding
  std::vector<Operand> operands;
  uint16_t immediate; // the encoding's low 16 bits, whose printed forms vary

private:
  std::vector<std::pair<std::string, std::string>> modifiers;
};

bool consumePrefix(std::string_view &text, std::string_view prefix);
bool consumeSuffix(std::string_view &text, std::string_view suffix);
std::vector<std::string_view> split(std::string_view text, char separator);

} // namespace xvcc::emulate

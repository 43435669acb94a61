#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>

namespace xvcc::ptx {

/// The type that a modifier such as `.u32` or `.f16x2` names.
struct Type {
  enum class Kind { Predicate, Bits, Unsigned, Signed, Float, Half, Bfloat };

  Kind kind;
  /// Of the whole value: 32 for `.f16x2`.
  unsigned width;

  static std::optional<Type> named(llvm::StringRef name);

  bool isSigned() const { return kind == Kind::Signed; }
  bool isFloat() const { return kind == Kind::Float; }
  /// The 16-bit formats and their pairs, which are held as bits.
  bool isShortFloat() const { return kind == Kind::Half || kind == Kind::Bfloat; }
  bool isReal() const { return isFloat() || isShortFloat(); }
  Type withWidth(unsigned newWidth) const { return {kind, newWidth}; }
  bool operator==(const Type &) const = default;
};

inline constexpr Type pred = {Type::Kind::Predicate, 1};
inline constexpr Type u32 = {Type::Kind::Unsigned, 32};
inline constexpr Type u64 = {Type::Kind::Unsigned, 64};
inline constexpr Type f32 = {Type::Kind::Float, 32};
inline constexpr Type f64 = {Type::Kind::Float, 64};

inline std::optional<Type> Type::named(llvm::StringRef name) {
  if (name == "pred")
    return pred;
  if (name == "f32" || name == "f64")
    return name == "f32" ? f32 : f64;
  if (name == "f16" || name == "f16x2" || name == "bf16" || name == "bf16x2")
    return Type{name[0] == 'f' ? Kind::Half : Kind::Bfloat, name.ends_with("x2") ? 32U : 16U};
  Kind kind = name.starts_with("b")   ? Kind::Bits
              : name.starts_with("u") ? Kind::Unsigned
                                      : Kind::Signed;
  for (unsigned width : {8, 16, 32, 64})
    if (name.find_first_of("bus") == 0 && name.drop_front() == std::to_string(width))
      return Type{kind, width};
  return std::nullopt;
}

} // namespace xvcc::ptx

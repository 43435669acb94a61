// The floating-point policy: the settings that every device operation carries.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>

namespace xvcc {

enum class Setting {
#define XVCC_SETTING(enumerator, ...) enumerator,
#include "flags/Settings.def"
};

struct SettingInfo {
  Setting setting;
  llvm::StringLiteral name;
  bool onByDefault;
  /// Whether -use_fast_math sets it, and to what.
  bool isInFastMath;
  bool onInFastMath;
};

inline constexpr auto allSettings = std::to_array<SettingInfo>({
#define XVCC_SETTING(enumerator, name, byDefault, inFastMath)                                      \
  {Setting::enumerator, #name, std::string_view(#byDefault) == "on",                               \
   std::string_view(#inFastMath) != "any", std::string_view(#inFastMath) == "on"},
#include "flags/Settings.def"
});

constexpr const SettingInfo &infoOf(Setting setting) {
  return allSettings[static_cast<size_t>(setting)];
}

class Policy {
public:
  /// nvcc's defaults.
  constexpr Policy() = default;

  /// A bit is set where a setting is not at its default, so the defaults are 0.
  static constexpr Policy fromBits(uint32_t bits) { return Policy(bits); }
  constexpr uint32_t bits() const { return changed; }

  constexpr bool has(Setting setting) const {
    return ((changed & maskOf(setting)) != 0) != isOnByDefault(setting);
  }
  /// `fmad(truncate)`, under which `has(Setting::Fmad)` holds too.
  constexpr bool truncates() const { return (changed & truncateBit) != 0; }

  [[nodiscard]] constexpr Policy with(Setting setting, bool on) const {
    return Policy((changed & ~fieldOf(setting)) |
                  (on == isOnByDefault(setting) ? 0 : maskOf(setting)));
  }
  [[nodiscard]] constexpr Policy withTruncation() const {
    return Policy(with(Setting::Fmad, true).changed | truncateBit);
  }
  /// `fmad` off as -G leaves it. Unlike an explicit off, `reproducible` overrides it.
  [[nodiscard]] constexpr Policy withDebugFmad() const {
    return Policy(with(Setting::Fmad, false).changed | debugBit);
  }
  /// This policy with `setting` as it is in `other`.
  [[nodiscard]] constexpr Policy withSettingOf(Policy other, Setting setting) const {
    return Policy((changed & ~fieldOf(setting)) | (other.changed & fieldOf(setting)));
  }
  /// This policy with all other settings at their defaults.
  [[nodiscard]] constexpr Policy only(std::initializer_list<Setting> kept) const {
    uint32_t mask = 0;
    for (Setting setting : kept)
      mask |= fieldOf(setting);
    return Policy(changed & mask);
  }
  /// The five settings that let results differ from IEEE's by assumptions and algebra.
  [[nodiscard]] constexpr Policy relaxations() const {
    using enum Setting;
    return only({NoNans, NoInfs, NoSignedZeros, Reassociate, Reciprocal});
  }
  [[nodiscard]] constexpr Policy withoutRelaxations() const {
    return Policy(changed & ~relaxations().changed);
  }
  /// What is in force once `reproducible` has masked the settings that it overrides.
  [[nodiscard]] constexpr Policy effective() const {
    Policy policy = changed & debugBit ? with(Setting::Fmad, has(Setting::Reproducible)) : *this;
    if (!has(Setting::Reproducible))
      return policy;
    return policy.only({Setting::Ftz, Setting::Fmad, Setting::Reproducible, Setting::StrictAliasing,
                        Setting::NvidiaBits});
  }

  /// The settings that are not at their defaults, as in a pragma: "ftz(on) fmad(truncate)".
  std::string str() const;
  /// The inverse of `str`.
  static llvm::Expected<Policy> parse(llvm::StringRef text);

  constexpr bool operator==(const Policy &) const = default;

private:
  /// Objects store these two bits, so later settings go after them.
  static constexpr uint32_t truncateBit = 1U << static_cast<int>(Setting::NvidiaBits);
  static constexpr uint32_t debugBit = truncateBit << 1;

  explicit constexpr Policy(uint32_t bits) : changed(bits) {}
  static constexpr uint32_t maskOf(Setting setting) {
    return 1U << (static_cast<int>(setting) + (setting < Setting::NvidiaBits ? 0 : 2));
  }
  static constexpr uint32_t fieldOf(Setting setting) {
    return maskOf(setting) | (setting == Setting::Fmad ? truncateBit | debugBit : 0);
  }
  static constexpr bool isOnByDefault(Setting setting) { return infoOf(setting).onByDefault; }

  uint32_t changed = 0;
};

} // namespace xvcc

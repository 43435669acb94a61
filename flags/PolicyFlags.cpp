#include "flags/PolicyFlags.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace xvcc {
namespace {

using enum Setting;
using Settings = uint32_t;

constexpr Settings of(std::initializer_list<Setting> settings) {
  Settings mask = 0;
  for (Setting setting : settings)
    mask |= 1U << static_cast<int>(setting);
  return mask;
}

enum class Known { ByGccToo, ByClangOnly };
/// What a group flag does to `fmad`, besides its members.
enum class Fusion { Untouched, Implied, Restored };

struct FlagEffect {
  StringLiteral flag;
  Known known;
  Settings on;
  Settings off;
  Fusion fusion = Fusion::Untouched;
};

constexpr Settings finite = of({NoNans, NoInfs});
constexpr Settings unsafe = of({NoSignedZeros, Reassociate, Reciprocal});
constexpr Settings relaxations = finite | unsafe;
constexpr Known gcc = Known::ByGccToo, clang = Known::ByClangOnly;

constexpr FlagEffect effects[] = {
    {"-ffast-math", gcc, relaxations, of({PrecDiv}), Fusion::Implied},
    {"-Ofast", gcc, relaxations, of({PrecDiv}), Fusion::Implied},
    {"-fno-fast-math", gcc, of({PrecDiv}), relaxations, Fusion::Restored},
    {"-funsafe-math-optimizations", gcc, unsafe, 0, Fusion::Implied},
    {"-fno-unsafe-math-optimizations", gcc, 0, unsafe, Fusion::Restored},
    {"-ffinite-math-only", gcc, finite, 0},
    {"-fno-finite-math-only", gcc, 0, finite},
    {"-ffp-model=aggressive", clang, relaxations, of({PrecDiv}), Fusion::Implied},
    {"-ffp-model=fast", clang, unsafe, finite, Fusion::Implied},
    {"-ffp-model=precise", clang, of({PrecDiv, Fmad}), relaxations},
    {"-ffp-model=strict", clang, of({PrecDiv}), relaxations | of({Fmad})},
    {"-fno-honor-nans", clang, of({NoNans}), 0},
    {"-fhonor-nans", clang, 0, of({NoNans})},
    {"-fno-honor-infinities", clang, of({NoInfs}), 0},
    {"-fhonor-infinities", clang, 0, of({NoInfs})},
    {"-fno-signed-zeros", gcc, of({NoSignedZeros}), 0},
    {"-fsigned-zeros", gcc, 0, of({NoSignedZeros})},
    {"-fassociative-math", gcc, of({Reassociate}), 0},
    {"-fno-associative-math", gcc, 0, of({Reassociate})},
    {"-freciprocal-math", gcc, of({Reciprocal}), 0},
    {"-fno-reciprocal-math", gcc, 0, of({Reciprocal})},
    {"-ffp-contract=on", gcc, of({Fmad}), 0},
    {"-ffp-contract=fast", gcc, of({Fmad}), 0},
    {"-ffp-contract=fast-honor-pragmas", clang, of({Fmad}), 0},
    {"-ffp-contract=off", gcc, 0, of({Fmad})},
    {"-fgpu-flush-denormals-to-zero", clang, of({Ftz}), 0},
    {"-fno-gpu-flush-denormals-to-zero", clang, 0, of({Ftz})},
    {"-fgpu-approx-transcendentals", clang, of({Intrinsics}), 0},
    {"-fno-gpu-approx-transcendentals", clang, 0, of({Intrinsics})},
    {"-ffp-reproducible", clang, of({Reproducible}), 0},
    {"-fno-fp-reproducible", clang, 0, of({Reproducible})},
    {"-ffp-nvidia-bits", clang, of({NvidiaBits}), 0},
    {"-fno-fp-nvidia-bits", clang, 0, of({NvidiaBits})},
    {"-fstrict-aliasing", gcc, of({StrictAliasing}), 0},
    {"-fno-strict-aliasing", gcc, 0, of({StrictAliasing})},
};

const FlagEffect *effectOf(StringRef flag) {
  const auto *found = find_if(effects, [&](const FlagEffect &each) { return each.flag == flag; });
  return found == std::end(effects) ? nullptr : found;
}

} // namespace

bool isPolicyFlag(StringRef flag) { return effectOf(flag) != nullptr; }

bool isClangOnlyPolicyFlag(StringRef flag) {
  const FlagEffect *effect = effectOf(flag);
  return effect && effect->known == Known::ByClangOnly;
}

void FilePolicy::set(Setting setting, bool on, StringRef flag) {
  current = current.with(setting, on);
  origins[static_cast<size_t>(setting)] = flag;
  if (setting == Fmad) {
    chosenFusion = current;
    chosenFusionOrigin = flag;
  }
}

void FilePolicy::applyUnoptimizedDebug() {
  set(Fmad, false, "-G");
  chosenFusion = current = current.withDebugFmad();
}

void FilePolicy::apply(const PolicyItem &item, StringRef flag) {
  for (Setting setting : item.settings)
    set(setting, item.values.has(setting), flag);
  current = item.appliedTo(current);
}

void FilePolicy::applyUseFastMath() { apply(PolicyItem::useFastMath(true), "-use_fast_math"); }

void FilePolicy::applyNvccOption(StringRef name, StringRef value) {
  Setting setting = StringSwitch<Setting>(name)
                        .Case("ftz", Ftz)
                        .Case("prec-div", PrecDiv)
                        .Case("prec-sqrt", PrecSqrt)
                        .Case("fmad", Fmad);
  set(setting, value != "false", ("-" + name + "=" + value).str());
  if (value == "truncate")
    chosenFusion = current = current.withTruncation();
}

void FilePolicy::applyClangFlag(StringRef flag) {
  const FlagEffect *effect = effectOf(flag);
  if (!effect)
    return;
  for (const SettingInfo &info : allSettings)
    if ((effect->on | effect->off) & of({info.setting}))
      set(info.setting, (effect->on & of({info.setting})) != 0, flag);

  std::string &fusionOrigin = origins[static_cast<size_t>(Fmad)];
  if (effect->fusion == Fusion::Implied) {
    current = current.with(Fmad, true);
    fusionOrigin = flag;
  } else if (effect->fusion == Fusion::Restored) {
    current = current.withSettingOf(chosenFusion, Fmad);
    fusionOrigin = chosenFusionOrigin;
  }
}

bool FilePolicy::applyPragmaItem(StringRef text) {
  std::optional<PolicyItem> item = PolicyItem::parse(text);
  if (item)
    apply(*item, ("--fp-policy=" + text).str());
  return item.has_value();
}

std::vector<std::string> FilePolicy::macros() const {
  Policy inForce = current.effective();
  if (!inForce.has(NoNans) || !inForce.has(NoInfs))
    return {};
  std::vector<std::string> flags = {"-U__FINITE_MATH_ONLY__", "-D__FINITE_MATH_ONLY__=1"};
  if (inForce.has(NoSignedZeros) && inForce.has(Reassociate) && inForce.has(Reciprocal))
    flags.emplace_back("-D__FAST_MATH__=1");
  return flags;
}

} // namespace xvcc

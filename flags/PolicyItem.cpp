#include "flags/PolicyItem.h"

#include <llvm/ADT/STLExtras.h>

using namespace llvm;

namespace xvcc {
namespace {

constexpr StringLiteral fastMathName = "use_fast_math", preciseName = "precise";

} // namespace

SmallVector<StringRef> PolicyItem::names() {
  SmallVector<StringRef> names;
  for (const SettingInfo &info : allSettings)
    names.push_back(info.name);
  names.append({fastMathName, preciseName});
  return names;
}

SmallVector<StringRef> PolicyItem::valuesOf(StringRef name) {
  if (name == preciseName)
    return {};
  if (name == infoOf(Setting::Fmad).name)
    return {"on", "off", "truncate"};
  return {"on", "off"};
}

PolicyItem PolicyItem::useFastMath(bool on) {
  PolicyItem item;
  for (const SettingInfo &info : allSettings)
    if (info.isInFastMath) {
      item.settings.push_back(info.setting);
      item.values = item.values.with(info.setting, on ? info.onInFastMath : info.onByDefault);
    }
  return item;
}

PolicyItem PolicyItem::of(StringRef name, StringRef value) {
  if (name == fastMathName)
    return useFastMath(value == "on");
  PolicyItem item;
  for (const SettingInfo &info : allSettings)
    // Whose bits to give is no matter of precision.
    if (name == info.name || (name == preciseName && info.setting != Setting::NvidiaBits))
      item.settings.push_back(info.setting);
  if (value == "truncate")
    item.values = Policy().withTruncation();
  else if (name != preciseName)
    item.values = Policy().with(item.settings.front(), value == "on");
  return item;
}

std::optional<PolicyItem> PolicyItem::parse(StringRef text) {
  auto [name, value] = text.split('(');
  bool isWhole =
      text == preciseName || (value.consume_back(")") && is_contained(valuesOf(name), value));
  return isWhole && is_contained(names(), name) ? std::optional(of(name, value)) : std::nullopt;
}

Policy PolicyItem::appliedTo(Policy policy) const {
  for (Setting setting : settings)
    policy = policy.withSettingOf(values, setting);
  return policy;
}

} // namespace xvcc

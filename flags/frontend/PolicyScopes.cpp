#include "flags/frontend/PolicyScopes.h"

#include <algorithm>

using namespace llvm;

namespace xvcc {

PolicyScopes::PolicyScopes(Policy filePolicy) : directives{{filePolicy, ""}} {}

void PolicyScopes::set(Family family, ArrayRef<Setting> settings, Policy values,
                       std::string place) {
  for (Setting setting : settings)
    current[family][static_cast<size_t>(setting)] = directives.size();
  directives.push_back({values, std::move(place)});
  mayHaveChanged = true;
}

std::vector<PolicyScopes::Choices> &PolicyScopes::stackOf(Family family) {
  return family == Clang ? pushedByClang : frames.back().pushed;
}

void PolicyScopes::push(Family family) { stackOf(family).push_back(current[family]); }

bool PolicyScopes::pop(Family family) {
  std::vector<Choices> &stack = stackOf(family);
  if (stack.empty())
    return false;
  current[family] = stack.back();
  stack.pop_back();
  mayHaveChanged = true;
  return true;
}

void PolicyScopes::open(Scope scope) { frames.push_back({scope, current, {}}); }

// Braces and files need not nest: a header may open a namespace that another closes.
void PolicyScopes::close(bool file) {
  auto closed = frames.end() - 1;
  while (closed != frames.begin() && (closed->scope == Scope::File) != file)
    --closed;
  if (closed == frames.begin())
    return;
  current[Xvcc] = closed->outside[Xvcc];
  if (closed->scope == Scope::Block)
    current[Clang] = closed->outside[Clang];
  for (auto inner = frames.erase(closed); inner != frames.end(); ++inner) {
    inner->outside[Xvcc] = current[Xvcc];
    inner->pushed.clear();
  }
  mayHaveChanged = true;
}

void PolicyScopes::record(clang::SourceLocation token) {
  if (std::exchange(mayHaveChanged, false)) {
    Choices latest;
    std::ranges::transform(current[Xvcc], current[Clang], latest.begin(), std::ranges::max);
    if (latest != spans.back())
      spans.push_back(latest);
  }
  if (sawPragma())
    spanOfToken[token] = spans.size() - 1;
}

Region PolicyScopes::region(Span span) const {
  Region region;
  uint32_t bits = 0;
  for (const SettingInfo &info : allSettings) {
    auto index = static_cast<size_t>(info.setting);
    const Directive &directive = directives[spans[span][index]];
    bits |= directive.values.only({info.setting}).bits();
    region.pragmas[index] = directive.place;
  }
  region.policy = Policy::fromBits(bits);
  return region;
}

} // namespace xvcc

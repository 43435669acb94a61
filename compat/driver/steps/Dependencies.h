// Make rules that list a source's headers: -M, -MD and their kin.
#pragma once

#include "compat/driver/steps/Session.h"

namespace xvcc::driver {

/// The prerequisites of the rule that a compiler wrote to `path`.
llvm::Expected<Words> readPrerequisites(llvm::StringRef path);

/// Debian 12's Meson reads a rule from OBJECT.d, but forgets to ask nvcc for one. This asks.
void addRuleForMeson(CommandLine &line);

/// Gathers the headers that each side of one source reads into one rule.
class DependencyRule {
public:
  DependencyRule(Session &session, const Input &source) : session(session), source(source) {}

  /// Makes `step`, a run of clang or the host compiler, list its headers if a rule is wanted.
  Step listing(Step step);
  /// Plans the rule, if one is wanted, for the sides listed so far.
  std::optional<Delivery> plan(const std::string &output);

private:
  Session &session;
  const Input &source;
  Words lists;
};

/// The sources of one link may share a file, which then holds the rules of all.
void deliverRules(Plan &plan, llvm::ArrayRef<Delivery> rules);

} // namespace xvcc::driver

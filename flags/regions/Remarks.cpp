#include "flags/regions/Remarks.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace xvcc {
namespace {

std::string describeChange(const Decision &decision) {
  switch (decision.kind) {
  case Decision::Fused:
    return decision.policy.truncates() ? "product truncated before this " + decision.subject
                                       : "product fused into this " + decision.subject;
  case Decision::Flushed:
    return "denormals flushed in " + decision.subject;
  case Decision::Approximated:
    return decision.subject + " approximated";
  case Decision::Replaced:
    return decision.subject + " replaced by __" + decision.subject;
  case Decision::Relaxed:
    return decision.subject + " relaxed";
  }
  llvm_unreachable("every kind is handled");
}

} // namespace

// clang moves what an absolute path shares with the working folder into the file's directory.
std::string pathOf(const DILocation &location) {
  SmallString<128> path(location.getFilename());
  if (location.getDirectory() != location.getScope()->getSubprogram()->getUnit()->getDirectory())
    sys::path::make_absolute(location.getDirectory(), path);
  return path.str().str();
}

std::string Remarks::describeCause(const Decision &decision, StringRef pragma) const {
  StringRef name = infoOf(decision.cause).name;
  std::string setting = decision.policy.only({decision.cause}).str();
  bool isDefault = setting.empty();
  if (isDefault)
    setting = (name + "(on)").str();

  if (!pragma.empty())
    return setting + " from the pragma at " + pragma.str();
  for (StringRef entry : reverse(flags))
    if (auto [chosen, flag] = entry.split('='); chosen == name)
      return setting + " from " + flag.str();
  return setting + (isDefault ? ", the default" : " from the command line");
}

void Remarks::add(const Decision &decision) {
  // Operations merged from two lines have line 0.
  const DILocation *location = decision.location;
  while (location->getLine() == 0 && location->getInlinedAt())
    location = location->getInlinedAt();
  unsigned line = location->getLine();
  StringRef pragma = pragmas.find(decision.location, decision.cause, decision.policy);
  remarks.insert(
      {pathOf(*location), line != 0 ? line : location->getScope()->getSubprogram()->getLine(),
       location->getColumn(), describeChange(decision) + ": " + describeCause(decision, pragma),
       decision.subject, decision.cause, !pragma.empty()});
}

void Remarks::print(raw_ostream &stream) const {
  for (const Remark &remark : remarks)
    stream << formatv("{0}:{1}:{2}: remark: {3} [-Rpass=xvcc-fp]\n", remark.file, remark.line,
                      remark.column, remark.text);
}

std::string Remarks::asJsonLines() const {
  std::string lines;
  // A file's name need not be UTF-8, so it is in hex.
  for (const Remark &remark : remarks)
    lines += formatv("{0}\n", json::Value(json::Object{{"file", toHex(remark.file)},
                                                       {"line", remark.line},
                                                       {"column", remark.column},
                                                       {"setting", infoOf(remark.setting).name},
                                                       {"subject", remark.subject},
                                                       {"from_pragma", remark.isFromPragma}}));
  return lines;
}

} // namespace xvcc

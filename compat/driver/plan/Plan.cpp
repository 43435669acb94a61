#include "compat/driver/plan/Plan.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

using namespace llvm;

namespace xvcc::driver {

Plan::Plan(std::optional<std::string> keepFolder) : keepFolder(std::move(keepFolder)) {
  SmallString<128> path;
  sys::fs::createUniquePath("xvcc-%%%%%%%%%%%%", path, /*MakeAbsolute=*/true);
  scratchFolder = path.str();
}

std::string Plan::intermediate(const Twine &name) {
  std::string unique = name.str();
  for (unsigned copy = 2; !names.insert(unique).second; ++copy)
    unique = (Twine(copy) + "-" + name).str();
  return joinPath(keepFolder.value_or(scratchFolder), unique);
}

void Plan::print(raw_ostream &out) const {
  // The shell's ":" does nothing, which marks what the driver does itself.
  for (const Step &step : steps)
    out << "#$ " << (step.action ? ": " : "") << shellLine(step.command) << '\n';
  for (const Delivery &delivery : deliveries)
    out << "#$ : " << shellLine({"deliver", delivery.from, delivery.to}) << '\n';
}

} // namespace xvcc::driver

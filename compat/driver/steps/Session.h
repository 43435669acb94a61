// What all the planning of one run shares.
#pragma once

#include "compat/driver/options/DeviceSettings.h"
#include "compat/driver/plan/Plan.h"
#include "compat/driver/steps/PreludeCache.h"
#include "compat/driver/targets/Targets.h"

namespace xvcc::driver {

struct Session {
  /// Where the output goes: -o, or else `name`, below -odir.
  std::string outputPath(const llvm::Twine &name) const {
    std::string path = line.last(OPT_output).value_or(name.str());
    bool standsAlone = path == "-" || path.starts_with('/') || !line.has(OPT_output_directory);
    return standsAlone ? path : joinPath(*line.last(OPT_output_directory), path);
  }

  const CommandLine &line;
  const Request &request;
  const Targets &targets;
  DeviceSettings device;
  Plan plan;
  PreludeCache preludes{line};
};

} // namespace xvcc::driver

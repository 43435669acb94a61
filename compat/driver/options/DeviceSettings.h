// What the command line says about device code, whatever the target.
#pragma once

#include "compat/driver/options/CommandLine.h"
#include "flags/PolicyFlags.h"
#include "ports/Port.h"

namespace xvcc::driver {

struct DeviceSettings {
  explicit DeviceSettings(const CommandLine &line);

  FilePolicy policy;
  bool optimize = true;
  DebugInfo debugInfo = DebugInfo::None;
  bool relocatable = false;
  bool vendorMath = false;
  bool reportResources = false;
  /// -fstrict-overflow.
  bool strictOverflow = false;
  /// -fsanitize=fp-assumptions.
  bool checksAssumptions = false;
  /// -fsanitize=address and -fsanitize=type, which only the CPU has.
  bool checksAddresses = false;
  bool checksTypes = false;
  /// -Rpass=xvcc-fp.
  bool printsRemarks = false;
  std::optional<unsigned> maxRegisters;
  /// The user's -march.
  std::optional<std::string> hostProcessor;
};

/// Whether -fstrict-overflow reaches host code.
bool hostHasStrictOverflow(const CommandLine &line);

/// Says so, once, if a floating-point flag goes to the host alone because it was forwarded.
void noteForwardedPolicyFlags(const CommandLine &line);

} // namespace xvcc::driver

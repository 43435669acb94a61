// The passes between clang and a port, which are the same for every target.
#pragma once

#include "flags/Policy.h"
#include "ports/Port.h"

#include <llvm/IR/Module.h>

namespace xvcc {

enum class Stage { Policy, Fusion, MathLibrary };

struct DeviceOptions {
  PortOptions port;
  Policy policy;
  /// The folder of the ports' device libraries.
  std::string libraryFolder;
  /// The toolkit's libdevice under --mathlib=vendor, else empty.
  std::string vendorLibrary;
  /// -restrict.
  bool restrictsParameters = false;
  /// -fstrict-overflow.
  bool strictOverflow = false;
  bool printRemarks = false;
  /// For remarks: the flag that chose each setting, as in "ftz=-use_fast_math".
  std::vector<std::string> settingFlags;
  Stage lastStage = Stage::MathLibrary;
};

/// Brings clang's unoptimised module to the form that Port::emit takes. Errors in the user's code
/// are reported to the module's context.
llvm::Error prepareForPort(llvm::Module &module, const Port &port, const DeviceOptions &options);

} // namespace xvcc

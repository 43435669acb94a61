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

// The three steps from clang's unoptimised module to an image. Errors in the user's code are
// reported to the module's context.

/// Applies the policy, inlines, simplifies and fuses. No later step changes a result.
llvm::Error decideFloatingPoint(llvm::Module &module, const Port &port,
                                const DeviceOptions &options);
/// Brings the module to the form that Port::emit takes.
llvm::Error linkAccurateMath(llvm::Module &module, const Port &port, const DeviceOptions &options);
llvm::Error emitImage(llvm::Module &module, Port &port, const DeviceOptions &options,
                      llvm::SmallVectorImpl<char> &image);

} // namespace xvcc

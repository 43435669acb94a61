// From clang's unoptimised module to an image, as stages of named passes.
#pragma once

#include "compat/device/linker/MathLinker.h"
#include "flags/regions/Remarks.h"
#include "flags/trace/Tracer.h"
#include "ports/common/Optimizer.h"

namespace xvcc {

enum class Stage {
  /// Adapts clang's IR to what nvcc makes of the same source.
  Dialect,
  /// Gives each operation its floating-point policy.
  Policy,
  /// Inlines and simplifies.
  Simplify,
  /// Relaxes, approximates and fuses.
  Fusion,
  /// Links the accurate math functions.
  MathLibrary,
  /// These two are the port's.
  Lowering,
  Optimization,
};

struct DeviceOptions {
  PortOptions port;
  Policy policy;
  /// The folder of the ports' device libraries.
  std::string libraryFolder;
  /// The toolkit's libdevice under --mathlib=vendor, else empty.
  std::string vendorLibrary;
  bool hasNoHostSide = false;
  /// -restrict.
  bool restrictsParameters = false;
  /// -fstrict-overflow.
  bool strictOverflow = false;
  bool collectsRemarks = false;
  /// For remarks: the flag that chose each setting, as in "ftz=-use_fast_math".
  std::vector<std::string> settingFlags;
};

/// Errors in the user's code are reported to the module's context.
class Pipeline {
public:
  /// It compiles `module`, and from Stage::MathLibrary on, any copy of it.
  Pipeline(const llvm::Module &module, Port &port, const DeviceOptions &options);
  llvm::Error openLibraries(const llvm::Module &module);

  /// The passes refer to this pipeline.
  Passes passesOf(Stage stage);
  /// Runs these stages and those between them, until one reports an error.
  void run(llvm::Module &module, Stage first, Stage last);
  /// Runs the stages from `first` on. The image is empty after an error in the user's code.
  llvm::Expected<std::string> compile(llvm::Module &module, Stage first);

  const Remarks &remarks() const { return collected; }

private:
  Passes dialect();
  Passes policy();
  Passes simplification();
  Passes fusion();
  Passes mathLibrary();
  Passes nvidiaHalves() const;
  Passes nvidiaModel();

  void noteNvidiaBits(llvm::Module &module);
  NamedPass::Action linking(LinkStage stage);
  void link(llvm::Module &module, LinkStage stage);
  void dropAssumptions(llvm::Module &module);
  void relax(llvm::Function &function, llvm::FunctionAnalysisManager &analyses) const;
  Tracer &tracerOf(llvm::Module &module) {
    return tracer ? *tracer : tracer.emplace(module, traits.takesInlinePtx);
  }
  void probe(llvm::Module &module);

  Port &port;
  const PortTraits traits;
  const DeviceOptions &options;
  std::unique_ptr<llvm::TargetMachine> machine;
  Optimizer optimizer;
  MathLibraries libraries;
  Remarks collected;
  Decisions decisions;
  /// Whether xvcc-diff builds this file.
  const bool isTraced;
  std::optional<Tracer> tracer;
};

/// A crash in the pass names it. Under XVCC_VERIFY, so does invalid IR after it.
void runPass(const NamedPass &pass, llvm::Module &module);

} // namespace xvcc

// What a port gives the device compiler: some traits, its passes, and a code generator.
// compat/device/Pipeline.cpp has the passes that all targets share, with the hooks between them.
#pragma once

#include "ports/NamedPass.h"
#include "ports/Target.h"

#include <llvm/Support/Error.h>

namespace llvm {
class PassInstrumentationCallbacks;
}

namespace xvcc {

class Ranges;

enum class DebugInfo { None, Lines, Full };

struct PortOptions {
  const Target &target() const { return *findTarget(processor); }

  /// The name of a target, which for NVIDIA may have a suffix: "sm_90a".
  std::string processor;
  /// The user's -march, for the CPU.
  std::string hostProcessor = "x86-64-v3";
  /// For NVIDIA, such as 84 for PTX 8.4. With 0 it is the one that clang chose.
  unsigned ptxVersion = 0;
  bool optimize = true;
  DebugInfo debugInfo = DebugInfo::None;
  /// -rdc=true: other files may use this one's functions and variables.
  bool relocatable = false;
  /// -maxrregcount, or 0 for no limit.
  unsigned maxRegisters = 0;
  /// -Xptxas -v.
  bool reportResources = false;
  /// -fsanitize=address and -fsanitize=type, for the CPU.
  bool checksAddresses = false;
  bool checksTypes = false;
  /// Sets up each optimiser, so that it leaves alone the undefined behaviour that nvcc does.
  void (*guardOptimizer)(llvm::PassInstrumentationCallbacks &) = nullptr;
};

struct PortTraits {
  /// The port's device library in lib/xvcc, without ".bc".
  llvm::StringRef library;
  /// If not, inline PTX is translated to IR.
  bool takesInlinePtx = false;
  /// Under -rdc=true, nvcc's objects may call this one's functions.
  bool sharesAbiWithNvcc = false;
  /// Under -rdc=true a file's image is bitcode, and the port lowers only the linked program.
  bool linksBitcode = true;
  /// With -G, its code generator may still exploit undefined behaviour.
  bool optimizesDebugCode = true;
};

/// Where a port's passes run, in order.
enum class Hook {
  /// On clang's unoptimised IR.
  Source,
  /// Still unoptimised, but with inline PTX translated. Accesses have clang's type tags.
  BeforePolicy,
  /// Between the last link of the device library and its inlining.
  BeforeInlining,
  /// On nvptx64 IR that is inlined and simplified, with its fusion final. Of the policy only `ftz`
  /// is left: see ports/common/Flushing.h. They report what the target can't do.
  Lowering,
  /// Only if there was no error. They bring the module to the form that `emit` takes.
  Optimization,
};

class Port {
public:
  virtual ~Port() = default;

  virtual PortTraits traits() const = 0;
  /// The passes may refer to the port.
  virtual Passes passesAt(Hook hook) = 0;

  /// May choose shorter instructions where operands are known to be ordinary.
  virtual void selectByRange(llvm::Function &, const Ranges &) const {}

  /// Writes the image that the target's runtime loads.
  virtual llvm::Error emit(llvm::Module &module, llvm::raw_pwrite_stream &image) = 0;

  /// For a lowering pass that has added calls of the device library: it defines and inlines them.
  NamedPass::Action linkLibrary;
};

} // namespace xvcc

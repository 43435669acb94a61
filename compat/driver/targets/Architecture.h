// NVIDIA's architectures, and nvcc's -arch, -code and -gencode.
#pragma once

#include "compat/driver/targets/Toolkit.h"
#include "ports/Target.h"

namespace xvcc::driver {

/// The 90 and the "a" of sm_90a or compute_90a.
struct Architecture {
  /// Reads sm_NN, compute_NN or lto_NN, of any generation that there has been.
  static std::optional<Architecture> parse(llvm::StringRef name);

  std::string real() const { return NvidiaName{NvidiaName::MachineCode, number, suffix}.str(); }
  std::string virtualName() const { return NvidiaName{NvidiaName::Ptx, number, suffix}.str(); }
  /// Whether that release of CUDA builds for it.
  bool isIn(const CudaVersion &version) const;
  /// What that release's nvcc builds for if it is told nothing.
  static Architecture defaultOf(const CudaVersion &version);

  auto operator<=>(const Architecture &) const = default;

  unsigned number = 75;
  std::string suffix;
};

/// Those of `nvcc --list-gpu-code`.
std::vector<unsigned> architecturesOf(const CudaVersion &version);

/// One run of the device compiler, and the images that come from its PTX.
struct CodeRequest {
  Architecture compiledAs;
  std::vector<Architecture> machineCode;
  bool keepsPtx = false;
};

/// The requests of -arch, -code and -gencode, oldest first; none if none of them is given.
/// `native` is asked for the GPUs behind -arch=native.
llvm::Expected<std::vector<CodeRequest>>
requestedCode(const CommandLine &line, const CudaVersion &version,
              llvm::function_ref<std::vector<Architecture>()> native);

} // namespace xvcc::driver

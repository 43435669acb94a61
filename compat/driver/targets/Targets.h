// Choosing what to build for.
#pragma once

#include "compat/driver/options/Request.h"
#include "compat/driver/targets/Architecture.h"
#include "compat/driver/targets/Installation.h"

namespace xvcc::driver {

enum class Runtime {
  /// NVIDIA alone, on the toolkit's headers and libcudart.
  Toolkit,
  /// Any other build, on xvcc's own.
  Portable,
};

/// What an object remembers of the targets that it was built for.
struct TargetRecord {
  /// "NVIDIA's runtime (sm_90)" or "cpu,gfx942".
  std::string describe() const;
  /// As in nvcc, objects for NVIDIA's runtime need not agree on their architectures.
  bool linksWith(const TargetRecord &other) const {
    return runtime == other.runtime && (runtime == Runtime::Toolkit || names == other.names);
  }

  Runtime runtime;
  /// Sorted. Empty for an object of nvcc's.
  Words names;
};

struct Targets {
  /// `linked` is the record of the objects to be linked, which stands in for the default target.
  static llvm::Expected<Targets> choose(const CommandLine &line, Phase phase,
                                        const std::optional<TargetRecord> &linked);

  /// The CUDA that `--version` names, which needs no input and no usable target.
  static llvm::Expected<CudaVersion> versionFor(const CommandLine &line);

  TargetRecord record() const;
  /// The CUDA that assembles NVIDIA's code.
  CudaVersion assembler() const { return toolkit ? toolkit->version : version; }

  Runtime runtime = Runtime::Portable;
  std::vector<CodeRequest> nvidia;
  /// "cpu", "gfx942".
  Words others;
  /// The __CUDA_ARCH__ of `others`.
  Architecture othersCompiledAs;
  /// Always there for Runtime::Toolkit.
  std::optional<Toolkit> toolkit;
  /// The CUDA that the sources see: the toolkit's, or that of xvcc's own headers.
  CudaVersion version;
};

} // namespace xvcc::driver

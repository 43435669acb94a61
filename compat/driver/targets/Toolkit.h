// NVIDIA's CUDA toolkit, and the release of CUDA that a build has.
#pragma once

#include "compat/driver/options/CommandLine.h"

namespace xvcc::driver {

struct CudaVersion {
  /// That of xvcc's own headers and runtime, by --cuda-generation or XVCC_CUDA_GENERATION.
  static llvm::Expected<CudaVersion> own(const CommandLine &line);

  /// As in "12.4".
  std::string release() const;
  /// The newest version of PTX that it reads, such as 84.
  unsigned ptx() const;
  /// `__CUDACC_VER_MAJOR__` and its kin.
  Words macroFlags() const;

  auto operator<=>(const CudaVersion &) const = default;

  unsigned major = 13, minor = 0, build = 88;
};

struct Toolkit {
  /// Looks in --cuda-path or else XVCC_CUDA_PATH, and if neither is given, above the `ptxas` on the
  /// path, in CUDA_PATH and CUDA_HOME, and in /usr/local/cuda. The error says where it looked, or
  /// that the toolkit there is too old.
  static llvm::Expected<Toolkit> find(const CommandLine &line);

  std::string file(const llvm::Twine &name) const { return joinPath(root, name); }
  std::string libraryFolder() const;

  std::string root;
  /// What holds include/ and the libraries: `root`, or a folder below it in a conda environment.
  std::string targetRoot;
  CudaVersion version;
};

/// Thrust, CUB and libcu++, for a build on xvcc's own headers.
struct Cccl {
  static std::optional<Cccl> find(const CudaVersion &version,
                                  const std::optional<Toolkit> &toolkit);

  std::string headers;
  std::string cmakePackages;
};

} // namespace xvcc::driver

#include "compat/driver/targets/Toolkit.h"

#include "compat/driver/Messages.h"
#include "compat/driver/plan/Process.h"
#include "compat/driver/targets/Installation.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/VersionTuple.h>

using namespace llvm;

namespace xvcc::driver {
namespace {

constexpr CudaVersion oldestToolkit{12, 4, 0};

/// From the line "Cuda compilation tools, release 12.4, V12.4.131".
std::optional<CudaVersion> versionOf(const std::string &ptxas) {
  std::string text = outputOf({ptxas, "--version"}).value_or("");
  VersionTuple numbers;
  if (numbers.tryParse(StringRef(text).split(", V").second.split('\n').first))
    return std::nullopt;
  return CudaVersion{numbers.getMajor(), numbers.getMinor().value_or(0),
                     numbers.getSubminor().value_or(0)};
}

/// Links are followed, so that a toolkit folder of xvcc's leads to the toolkit behind it.
std::optional<Toolkit> toolkitOf(const Twine &ptxas) {
  SmallString<128> real;
  if (sys::fs::real_path(ptxas, real))
    return std::nullopt;
  std::string root = prefixOf(real);
  for (const std::string &target : {root, joinPath(root, "targets/x86_64-linux")})
    if (sys::fs::exists(joinPath(target, "include/cuda_runtime.h")))
      if (std::optional<CudaVersion> version = versionOf(real.str().str()))
        return Toolkit{root, target, *version};
  return std::nullopt;
}

Words placesOfPtxas() {
  Words places;
  if (ErrorOr<std::string> ptxas = sys::findProgramByName("ptxas"))
    places.push_back(*ptxas);
  for (StringRef variable : {"CUDA_PATH", "CUDA_HOME"})
    if (std::optional<std::string> folder = sys::Process::GetEnv(variable))
      places.push_back(*folder + "/bin/ptxas");
  return places + Words{"/usr/local/cuda/bin/ptxas"};
}

std::string librariesIn(StringRef prefix) {
  return joinPath(prefix, sys::fs::exists(joinPath(prefix, "lib64")) ? "lib64" : "lib");
}

} // namespace

Expected<CudaVersion> CudaVersion::own(const CommandLine &line) {
  std::string generation = line.last(OPT_cuda_generation)
                               .value_or(sys::Process::GetEnv("XVCC_CUDA_GENERATION").value_or(""));
  if (generation == "12")
    return CudaVersion{12, 9, 86};
  if (generation == "13" || generation.empty())
    return CudaVersion();
  return failure("bad value '" + generation + "' for CUDA's generation: expected 12 or 13");
}

std::string CudaVersion::release() const { return formatv("{0}.{1}", major, minor); }

unsigned CudaVersion::ptx() const {
  // From 12.6 on, CUDA 12's minor version is one ahead of that of PTX 8.
  return 10 * (major - 4) + minor - (major == 12 && minor >= 6);
}

Words CudaVersion::macroFlags() const {
  return {formatv("-D__CUDACC_VER_MAJOR__={0}", major),
          formatv("-D__CUDACC_VER_MINOR__={0}", minor),
          formatv("-D__CUDACC_VER_BUILD__={0}", build)};
}

Expected<Toolkit> Toolkit::find(const CommandLine &line) {
  std::optional<std::string> chosen = line.last(OPT_cuda_path);
  if (!chosen)
    chosen = sys::Process::GetEnv("XVCC_CUDA_PATH");
  Words places = !chosen           ? placesOfPtxas()
                 : chosen->empty() ? Words()
                                   : Words{*chosen + "/bin/ptxas"};
  for (const std::string &ptxas : places) {
    std::optional<Toolkit> toolkit = toolkitOf(ptxas);
    if (toolkit && toolkit->version < oldestToolkit)
      return failure("the toolkit in '" + toolkit->root + "' is CUDA " +
                     toolkit->version.release() + ", and xvcc needs " + oldestToolkit.release() +
                     " or later");
    if (toolkit)
      return *toolkit;
  }
  return failure(chosen
                     ? "there is no CUDA toolkit in '" + *chosen + "'"
                     : "there is no CUDA toolkit on the path, in CUDA_PATH or in /usr/local/cuda");
}

std::string Toolkit::libraryFolder() const { return librariesIn(targetRoot); }

std::optional<Cccl> Cccl::find(const CudaVersion &version, const std::optional<Toolkit> &toolkit) {
  // In other places, CUDA 12's would bring NVIDIA's other headers with them.
  bool hasOwnFolder = version.major >= 13;
  Words prefixes;
  if (hasOwnFolder && toolkit)
    prefixes.push_back(toolkit->targetRoot);
  if (std::optional<std::string> conda = sys::Process::GetEnv("CONDA_PREFIX");
      conda && hasOwnFolder)
    prefixes.push_back(*conda);
  prefixes.push_back(ownFile("cccl/" + Twine(version.major)));
  if (SmallString<128> caches; sys::path::cache_directory(caches))
    prefixes.push_back(joinPath(caches, "xvcc/cccl/" + Twine(version.major)));
  for (const std::string &prefix : prefixes)
    if (std::string headers = joinPath(prefix, hasOwnFolder ? "include/cccl" : "include");
        sys::fs::is_directory(headers))
      return Cccl{headers, joinPath(librariesIn(prefix), "cmake")};
  return std::nullopt;
}

} // namespace xvcc::driver

#include "compat/driver/tool/ToolkitFolder.h"

#include "compat/driver/targets/Installation.h"
#include "ports/common/Files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/xxhash.h>

#include <unistd.h>

#include <filesystem>

using namespace llvm;
namespace fs = std::filesystem;

namespace xvcc::driver {
namespace {

/// Keeps the first failure, so that the layout below reads as a list.
class Folder {
public:
  explicit Folder(fs::path root) : root(std::move(root)) {}

  void makeFolder(const fs::path &name) {
    if (!problem)
      fs::create_directories(lastPath = root / name, problem);
  }

  void link(const fs::path &name, const fs::path &target) {
    makeFolder(name.parent_path());
    if (!problem)
      fs::create_symlink(target, lastPath = root / name, problem);
    if (problem == std::errc::file_exists)
      problem.clear();
  }

  void linkContents(const fs::path &name, const fs::path &folder, ArrayRef<StringRef> except) {
    std::error_code unreadable;
    for (const fs::path &entry : fs::directory_iterator(folder, unreadable))
      if (!is_contained(except, entry.filename().string()))
        link(name / entry.filename(), entry);
  }

  void text(const fs::path &name, StringRef content) {
    if (!problem)
      problem = errorToErrorCode(writeFile((lastPath = root / name).string(), content));
  }

  void script(const fs::path &name, const Twine &body,
              std::optional<fs::file_time_type> time = {}) {
    makeFolder(name.parent_path());
    fs::path draft = root / (name.string() + "." + std::to_string(getpid()));
    lastPath = root / name;
    if (!problem)
      problem = errorToErrorCode(writeFile(draft.string(), ("#!/bin/sh\n" + body + "\n").str()));
    if (!problem)
      fs::permissions(draft, static_cast<fs::perms>(0755), problem);
    if (!problem && time)
      fs::last_write_time(draft, *time, problem);
    if (!problem)
      fs::rename(draft, lastPath, problem);
  }

  Expected<std::string> finish() const {
    if (problem)
      return createFileError(lastPath.string(), problem);
    return root.string();
  }

private:
  fs::path root, lastPath;
  std::error_code problem;
};

/// ccache tells compilers apart by size and time alone. So the time is that of xvcc's newest part,
/// less a number of seconds that the folder's path decides.
fs::file_time_type distinctiveTime(StringRef folder) {
  constexpr uint64_t aYear = 365 * 24 * 3600;
  auto newest = fs::file_time_type::min();
  std::error_code ignored;
  for (const std::string &part : ownParts())
    newest = std::max(newest, fs::last_write_time(part, ignored));
  return newest - std::chrono::seconds(xxh3_64bits(folder) % aYear);
}

void addOwnRuntime(Folder &folder, const Targets &targets) {
  // CUDA 12 has libcu++ itself in this place.
  folder.linkContents("include", ownFile("include/portable"),
                      {targets.version.major == 12 ? "cuda" : ""});
  folder.linkContents("lib64", ownFile("runtime"), {});
  folder.link("lib64/stubs/libcuda.a", ownFile("runtime/libcuda.a"));
  if (targets.version.major == 12)
    folder.linkContents("include", ownFile("include/cuda12"), {});
  if (std::optional<Cccl> cccl = Cccl::find(targets.version, targets.toolkit)) {
    folder.link("include/cccl", cccl->headers);
    if (targets.version.major == 12)
      folder.linkContents("include", cccl->headers, {});
    for (const char *package : {"cccl", "cub", "libcudacxx", "thrust"})
      if (fs::path found = fs::path(cccl->cmakePackages) / package; fs::exists(found))
        folder.link(fs::path("lib64/cmake") / package, found);
  }
  folder.link("toolchain.cmake", ownFile("toolkit/toolchain.cmake"));
  folder.link("lib", "lib64");
  folder.link("targets/x86_64-linux/include", "../../include");
  folder.link("targets/x86_64-linux/lib", "../../lib64");
  folder.makeFolder("nvvm/libdevice");
  // Meson's search for the version doesn't follow links, and would settle on another toolkit.
  folder.text(
      "version.txt",
      formatv("CUDA Version {0}.{1}\n", targets.version.release(), targets.version.build).str());
  // Meson asks nvlink for its version, and makefiles ask the other for an architecture.
  folder.script("bin/nvlink", "exec \"$(dirname \"$0\")/nvcc\" \"$@\" -dlink");
  folder.script("bin/__nvcc_device_query", "printf " + Twine(targets.othersCompiledAs.number));
}

/// It gets NVIDIA's layout. A conda environment also has other programs, which must not come along.
void addToolkit(Folder &folder, const Toolkit &toolkit) {
  if (toolkit.root == toolkit.targetRoot) {
    folder.linkContents("", toolkit.root, {"bin"});
    folder.linkContents("bin", toolkit.file("bin"), {"nvcc", "nvcc.profile"});
    return;
  }
  folder.link("include", joinPath(toolkit.targetRoot, "include"));
  folder.link("lib64", toolkit.libraryFolder());
  for (const char *name :
       {"nvvm", "targets", "bin/ptxas", "bin/nvlink", "bin/fatbinary", "bin/bin2c", "bin/cuobjdump",
        "bin/nvdisasm", "bin/__nvcc_device_query", "bin/crt"})
    if (fs::exists(toolkit.file(name)))
      folder.link(name, toolkit.file(name));
}

} // namespace

Expected<std::string> makeToolkitFolder(const Targets &targets, StringRef parent) {
  Words names = targets.record().names;
  // Only `native` builds for an NVIDIA GPU alone where there is no toolkit.
  if (targets.runtime == Runtime::Portable && targets.others.empty())
    names = {"native"};
  // One for each installation, toolkit and generation. A comma in its name would split nvcc's
  // lists.
  std::string toolkit = targets.toolkit ? targets.toolkit->root : "";
  std::string generation = std::to_string(targets.version.major);
  std::string owner = utohexstr(xxh3_64bits(driverPath() + ":" + toolkit + ":" + generation) >> 32,
                                /*LowerCase=*/true);
  std::error_code ignored;
  fs::path root = fs::absolute(parent.str(), ignored) / (join(names, "+") + "-" + owner);

  Folder folder(root);
  if (targets.runtime == Runtime::Toolkit) {
    addToolkit(folder, *targets.toolkit);
  } else {
    addOwnRuntime(folder, targets);
  }
  folder.link("target.mk", ownFile("toolkit/target.mk"));
  folder.script("bin/nvcc",
                "export XVCC_TARGET=" + join(names, ",") + "\nexport XVCC_CUDA_PATH=" +
                    shellLine(toolkit) + "\nexport XVCC_CUDA_GENERATION=" + generation +
                    "\nexport XVCC_TOOLKIT_FOLDER=" + shellLine(root.string()) + "\nexec " +
                    shellLine(driverPath()) + " \"$@\"",
                distinctiveTime(root.string()));
  return folder.finish();
}

} // namespace xvcc::driver

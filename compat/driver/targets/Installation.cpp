#include "compat/driver/targets/Installation.h"

#include "compat/driver/Messages.h"
#include "compat/driver/plan/Process.h"
#include "ports/Target.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/TargetParser/TargetParser.h>

using namespace llvm;

namespace xvcc::driver {

std::string prefixOf(StringRef program) {
  return sys::path::parent_path(sys::path::parent_path(program)).str();
}

std::string driverPath() { return sys::fs::getMainExecutable("xvcc", nullptr); }

std::string ownFile(const Twine &name) {
  static const std::string folder = joinPath(prefixOf(driverPath()), "lib/xvcc");
  return joinPath(folder, name);
}

Words ownParts() {
  Words parts;
  std::error_code error;
  for (sys::fs::directory_iterator entry(ownFile(""), error), end; entry != end && !error;
       entry.increment(error))
    if (sys::fs::is_regular_file(entry->path()))
      parts.push_back(entry->path());
  sort(parts);
  return parts;
}

std::optional<std::string> callingToolkitFolder() {
  return sys::Process::GetEnv("XVCC_TOOLKIT_FOLDER");
}

std::string llvmProgram(StringRef name) { return ownFile("llvm/bin/" + name); }

bool isAmdGpu(StringRef name) {
  return AMDGPU::parseArchAMDGCN(name.split(':').first) != AMDGPU::GK_NONE;
}

Words installedGpus() {
  Words gpus;
  for (const std::string &found :
       splitOptionText(outputOf({llvmProgram("offload-arch")}).value_or(""))) {
    // Features may follow, as in "gfx942:sramecc+:xnack-". Our code runs with any.
    std::string gpu = found.substr(0, found.find(':'));
    if (familyOf(gpu))
      gpus.push_back(gpu);
    else if (isAmdGpu(gpu))
      warn("'native' leaves out this machine's " + gpu + ", which xvcc does not support");
  }
  return gpus;
}

} // namespace xvcc::driver

#include "compat/driver/tool/Reports.h"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Process.h>

using namespace llvm;

namespace xvcc::driver {

bool isQuery(const CommandLine &line) {
  return line.lastOf({OPT_help, OPT_version, OPT_list_arch, OPT_list_code}) != OPT_INVALID;
}

Expected<bool> answerQuery(const CommandLine &line) {
  if (line.has(OPT_help)) {
    printHelp(outs());
    return true;
  }
  Expected<CudaVersion> version = Targets::versionFor(line);
  if (!version)
    return version.takeError();
  if (line.has(OPT_version)) {
    // CMake matches the second line and PyTorch the third. Meson takes the word after the last V.
    outs() << "xvcc " XVCC_VERSION ", an independent CUDA compiler that stands in for\n"
           << "nvcc: NVIDIA (R) Cuda compiler driver\n"
           << formatv("Cuda compilation tools, release {0}, V{0}.{1}\n", version->release(),
                      version->build);
    return true;
  }
  const char *form = !line.has(OPT_list_code)   ? "compute_{0}\n"
                     : !line.has(OPT_list_arch) ? "sm_{0}\n"
                                                : "arch=compute_{0},code=sm_{0}\n";
  for (unsigned number : architecturesOf(*version))
    outs() << formatv(form, number);
  return true;
}

void printEnvironment(const Targets &targets, const ToolChain &toolChain) {
  std::string top = callingToolkitFolder().value_or(
      targets.runtime == Runtime::Toolkit ? targets.toolkit->targetRoot : ownFile("toolkit"));
  Words folders = toolChain.includeFolders();
  Words systemIncludes;
  for (const std::string &folder : drop_begin(folders))
    systemIncludes += {"-isystem", folder};
  Architecture oldest =
      targets.nvidia.empty() ? targets.othersCompiledAs : targets.nvidia.front().compiledAs;
  errs() << "#$ _HERE_=" << joinPath(top, "bin") << "\n#$ TOP=" << top
         << "\n#$ NVVMIR_LIBRARY_DIR=" << joinPath(top, "nvvm/libdevice")
         << "\n#$ PATH=" << sys::Process::GetEnv("PATH").value_or("")
         << "\n#$ INCLUDES=" << shellLine({"-I" + folders.front()})
         << "\n#$ SYSTEM_INCLUDES=" << shellLine(systemIncludes)
         << "\n#$ LIBRARIES=" << shellLine(toolChain.libraryFlags())
         << "\n#$ : device code is compiled as -arch " << oldest.virtualName() << '\n';
}

} // namespace xvcc::driver

// A build for NVIDIA alone: the toolkit's headers, fat binaries, device linker and libcudart.
#include "compat/driver/steps/ToolChain.h"

using namespace llvm;

namespace xvcc::driver {
namespace {

class NvidiaToolChain : public ToolChain {
public:
  explicit NvidiaToolChain(Session &session)
      : ToolChain(session), toolkit(*session.targets.toolkit) {}

  std::string clangConfiguration() const override { return ownFile("include/toolkit.flags"); }
  Words includeFolders() const override {
    return {toolkit.file("include"), toolkit.file("include/cccl")};
  }
  Words libraryFlags() const override {
    return {"-L" + joinPath(runtimeFolder(), "stubs"), "-L" + runtimeFolder()};
  }
  std::string runtimeFolder() const override { return toolkit.libraryFolder(); }

  std::string pack(StringRef stem, ArrayRef<Image> images) override {
    std::string fatbin = session.plan.intermediate(stem + ".fatbin");
    Words flags = {"--create=" + fatbin};
    if (session.device.relocatable)
      flags += {"--cmdline=--compile-only", "--device-c"};
    planFatbinary(flags, images, fatbin);
    return fatbin;
  }

  Expected<std::string> linkDeviceCode(const Words &inputs) override {
    Words libraries;
    for (const std::string &folder : session.line.values(OPT_library_path))
      libraries.push_back("-L" + folder);
    libraries += libraryFlags();
    for (const std::string &name : session.line.values(OPT_library))
      libraries.push_back("-l" + name);
    if (session.line.last(OPT_cudadevrt) != "none")
      libraries.emplace_back("-lcudadevrt");

    Plan &plan = session.plan;
    std::string modules = plan.intermediate("dlink.reg.c");
    std::vector<Image> images;
    for (const CodeRequest &request : session.targets.nvidia)
      for (const Architecture &gpu :
           request.machineCode.empty() ? std::vector{request.compiledAs} : request.machineCode) {
        std::string cubin = plan.intermediate("dlink." + gpu.real() + ".cubin");
        Step link{nvlinkCommand(gpu) + inputs + libraries + Words{"-o", cubin}, inputs, {cubin}};
        if (images.empty())
          link.command.push_back("--register-link-binaries=" + modules);
        plan.add(link);
        images.push_back({gpu.real(), cubin});
      }
    std::string embedded = plan.intermediate("dlink.fatbin.c");
    planFatbinary({"-link", "--embedded-fatbin=" + embedded}, images, embedded);

    // The toolkit's own source registers what nvlink listed.
    std::string object = plan.intermediate("dlink.o");
    plan.add({Words{llvmProgram("clang++"), "-c", "-fPIC", "-w", "-I.",
                    "-DFATBINFILE=\"" + embedded + '"',
                    "-DREGISTERLINKBINARYFILE=\"" + modules + '"', "-D__NV_EXTRA_INITIALIZATION=",
                    "-D__NV_EXTRA_FINALIZATION=", "-D__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__",
                    "-x", "c++", toolkit.file("bin/crt/link.stub"), "-o", object} +
                  includeFlags(),
              {embedded},
              {object}});
    return object;
  }

private:
  void planFatbinary(const Words &flags, ArrayRef<Image> images, const std::string &output) {
    Step step{Words{toolkit.file("bin/fatbinary"), "-64"} + flags, {}, {output}};
    if (session.device.debugInfo == DebugInfo::Full)
      step.command.emplace_back("-g");
    if (session.line.has(OPT_no_compress))
      step.command.emplace_back("--compress=false");
    if (std::optional<std::string> mode = session.line.last(OPT_compress_mode))
      step.command.push_back("--compress-mode=" + *mode);
    for (const Image &image : images) {
      auto [kind, digits] = StringRef(image.target).split('_');
      step.command.push_back(("--image3=kind=" + Twine(kind == "sm" ? "elf" : "ptx") +
                              ",sm=" + digits + ",file=" + image.file)
                                 .str());
      step.inputs.push_back(image.file);
    }
    step.command += session.line.toolFlags(OPT_Xfatbin);
    session.plan.add(step);
  }

  const Toolkit &toolkit;
};

} // namespace

std::unique_ptr<ToolChain> createNvidiaToolChain(Session &session) {
  return std::make_unique<NvidiaToolChain>(session);
}

} // namespace xvcc::driver

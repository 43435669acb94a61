// A build for NVIDIA alone: the toolkit's headers, fat binaries, device linker and libcudart.
#include "compat/driver/steps/FrontEnd.h"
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
    Words folders = {joinPath(toolkit.targetRoot, "include")};
    if (toolkit.version.major >= 13)
      folders.push_back(joinPath(folders.front(), "cccl"));
    return folders;
  }
  Words libraryFlags() const override {
    return {"-L" + joinPath(runtimeFolder(), "stubs"), "-L" + runtimeFolder()};
  }
  std::string runtimeFolder() const override { return toolkit.libraryFolder(); }

  std::string pack(StringRef stem, ArrayRef<Image> images) override {
    std::string fatbin = session.plan.intermediate(stem + ".fatbin");
    Words flags = {"--create=" + fatbin};
    if (session.device.relocatable)
      flags += relocatableFlags();
    planFatbinary(flags, images, fatbin);
    return fatbin;
  }

  Expected<std::string> linkDeviceCode(const Words &inputs) override {
    std::string modules = session.plan.intermediate("dlink.reg.c");
    std::vector<Image> images = planNvlink(inputs, {"--register-link-binaries=" + modules}, {});
    return planStub("link.stub", {"-DREGISTERLINKBINARYFILE=\"" + modules + '"'}, images,
                    {"-link"});
  }

  /// nvlink reads only the first fat binary of an object, so that one gets the code of all.
  Words prelinkDeviceCode(const Words &inputs) override {
    std::string id = compilationId(session.line, session.request.inputs.front());
    return {planStub("prelink.stub", {"-D__NV_MODULE_ID=_xvcc_joined_" + id},
                     planNvlink(inputs, {}, {"-r"}), relocatableFlags())};
  }

private:
  static Words relocatableFlags() { return {"--cmdline=--compile-only", "--device-c"}; }

  /// One link for each architecture. `onceFlags` are for the first alone.
  std::vector<Image> planNvlink(const Words &inputs, const Words &onceFlags, const Words &flags) {
    Words libraries;
    for (const std::string &folder : session.line.values(OPT_library_path))
      libraries.push_back("-L" + folder);
    libraries += libraryFlags();
    for (const std::string &name : session.line.values(OPT_library))
      libraries.push_back("-l" + name);
    if (session.line.last(OPT_cudadevrt) != "none")
      libraries.emplace_back("-lcudadevrt");

    Plan &plan = session.plan;
    std::vector<Image> images;
    for (const CodeRequest &request : session.targets.nvidia)
      for (const Architecture &gpu :
           request.machineCode.empty() ? std::vector{request.compiledAs} : request.machineCode) {
        std::string cubin = plan.intermediate("dlink." + gpu.real() + ".cubin");
        Step link{
            nvlinkCommand(gpu) + flags + inputs + libraries + Words{"-o", cubin}, inputs, {cubin}};
        if (images.empty())
          link.command += onceFlags;
        plan.add(link);
        images.push_back({gpu.real(), cubin});
      }
    return images;
  }

  /// The object that holds `images`, made from one of the toolkit's own sources.
  std::string planStub(StringRef name, const Words &macros, ArrayRef<Image> images,
                       const Words &fatbinaryFlags) {
    std::string embedded = session.plan.intermediate("dlink.fatbin.c");
    planFatbinary(fatbinaryFlags + Words{"--embedded-fatbin=" + embedded}, images, embedded);
    std::string object = session.plan.intermediate("dlink.o");
    session.plan.add(
        {Words{llvmProgram("clang++"), "-c", "-fPIC", "-w", "-I.",
               "-DFATBINFILE=\"" + embedded + '"', "-D__NV_EXTRA_INITIALIZATION=",
               "-D__NV_EXTRA_FINALIZATION=", "-D__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__", "-x",
               "c++", toolkit.file("bin/crt/" + name), "-o", object} +
             macros + includeFlags(),
         {embedded},
         {object}});
    return object;
  }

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

#include "compat/driver/steps/ToolChain.h"

using namespace llvm;

namespace xvcc::driver {
namespace {

Words remarkFlags(const FilePolicy &policy) {
  Words flags = {"--fp-remarks"};
  for (const SettingInfo &info : allSettings)
    if (StringRef flag = policy.origin(info.setting); !flag.empty())
      flags.push_back(("--flag-of=" + info.name + "=" + flag).str());
  return flags;
}

} // namespace

std::unique_ptr<ToolChain> ToolChain::create(Session &session) {
  return session.targets.runtime == Runtime::Toolkit ? createNvidiaToolChain(session)
                                                     : createPortableToolChain(session);
}

Words ToolChain::includeFlags() const {
  Words flags;
  for (const std::string &folder : includeFolders())
    flags += {"-isystem", folder};
  return flags;
}

Words ToolChain::portFlags(const std::string &target) const {
  const DeviceSettings &device = session.device;
  Words flags = {"--target=" + target};
  if (!device.optimize)
    flags.emplace_back("--no-optimize");
  if (device.debugInfo != DebugInfo::None)
    flags.emplace_back(device.debugInfo == DebugInfo::Full ? "--debug-info=full"
                                                           : "--debug-info=lines");
  if (device.maxRegisters)
    flags.push_back("--max-registers=" + std::to_string(*device.maxRegisters));
  if (device.reportResources)
    flags.emplace_back("--report-resources");
  if (device.hostProcessor)
    flags.push_back("--host-processor=" + *device.hostProcessor);
  return flags;
}

std::string ToolChain::runDeviceCompiler(const std::string &bitcode, const std::string &target,
                                         const Twine &name, const Words &moreFlags,
                                         const Words &moreOutputs) {
  std::string output = session.plan.intermediate(name);
  Words command = Words{ownFile("xvcc-device"), bitcode, "-o", output} + portFlags(target);
  if (std::string policy = session.device.policy.policy().str(); !policy.empty())
    command.push_back("--policy=" + policy);
  if (session.device.relocatable)
    command.emplace_back("--relocatable");
  if (session.device.strictOverflow)
    command.emplace_back("--strict-overflow");
  if (target == "cpu" && session.device.checksAddresses)
    command.emplace_back("--check-addresses");
  if (target == "cpu" && session.device.checksTypes)
    command.emplace_back("--check-types");
  if (is_contained({Phase::Ptx, Phase::Cubin, Phase::Fatbin}, session.request.phase))
    command.emplace_back("--no-host-side");
  if (session.line.has(OPT_restrict))
    command.emplace_back("--restrict");
  if (const auto &toolkit = session.targets.toolkit; toolkit && Architecture::parse(target)) {
    std::string folder =
        session.line.last(OPT_libdevice_directory).value_or(toolkit->file("nvvm/libdevice"));
    command.push_back("--libdevice=" + joinPath(folder, "libdevice.10.bc"));
    if (session.device.vendorMath)
      command.emplace_back("--vendor-math");
  }
  // The driver prints a message only once, however many targets give it.
  if (session.device.printsRemarks)
    command += remarkFlags(session.device.policy);
  if (std::optional<std::string> file = session.line.last(OPT_fp_remarks_file))
    command.push_back("--fp-remarks-file=" + *file);
  session.plan.add({command + moreFlags, {bitcode}, Words{output} + moreOutputs});
  return output;
}

Words ToolChain::ptxasCommand(const Architecture &gpu) const {
  const DeviceSettings &device = session.device;
  Words command = {session.targets.toolkit->file("bin/ptxas"), "-arch=" + gpu.real(), "-m64"};
  if (device.relocatable)
    command.emplace_back("--compile-only");
  // xvcc's own sums reach ptxas rounded, so this is about half arithmetic and inline PTX.
  Policy policy = device.policy.policy();
  if (!policy.has(Setting::Fmad) || policy.has(Setting::Reproducible))
    command.emplace_back("--fmad=false");
  if (device.debugInfo == DebugInfo::Full)
    command += {"-g", "--dont-merge-basicblocks", "--return-at-end"};
  if (device.debugInfo == DebugInfo::Lines)
    command.emplace_back("--generate-line-info");

  const CommandLine &line = session.line;
  if (std::optional<std::string> limit = line.last(OPT_max_registers))
    command.push_back("-maxrregcount=" + *limit);
  // Not by default: with threads, ptxas holds all of a file's kernels in memory.
  if (std::optional<std::string> threads = line.last(OPT_split_compile))
    command.push_back("--split-compile=" + *threads);
  for (const std::string &kernel : line.values(OPT_entries))
    command.push_back("--entry=" + kernel);
  if (line.has(OPT_resource_usage) && !device.relocatable)
    command.emplace_back("--verbose");
  if (line.has(OPT_no_warnings))
    command.emplace_back("--disable-warnings");
  else if (is_contained(line.values(OPT_Werror), "all-warnings"))
    command.emplace_back("--warning-as-error");
  return command + line.toolFlags(OPT_Xptxas);
}

Words ToolChain::nvlinkCommand(const Architecture &gpu) const {
  Words command = {session.targets.toolkit->file("bin/nvlink"), "-m64", "--arch=" + gpu.real(),
                   "-cpu-arch=X86_64"};
  if (session.device.debugInfo == DebugInfo::Full)
    command.emplace_back("-g");
  if (session.line.has(OPT_resource_usage))
    command.emplace_back("--verbose");
  if (session.line.has(OPT_no_warnings))
    command.emplace_back("--disable-warnings");
  return command + session.line.toolFlags(OPT_Xnvlink);
}

std::vector<Image> ToolChain::assemble(StringRef stem, const std::string &ptx,
                                       const CodeRequest &request,
                                       const std::optional<Image> &firstCubin) {
  std::vector<Image> images;
  if (firstCubin)
    images.push_back(*firstCubin);
  bool hasPtxas = session.targets.toolkit.has_value();
  for (const Architecture &gpu : hasPtxas ? ArrayRef(request.machineCode).drop_front(images.size())
                                          : ArrayRef<Architecture>()) {
    std::string cubin = session.plan.intermediate(stem + "." + gpu.real() + ".cubin");
    session.plan.add({ptxasCommand(gpu) + Words{ptx, "-o", cubin}, {ptx}, {cubin}});
    images.push_back({gpu.real(), cubin});
  }
  if (request.keepsPtx || !hasPtxas)
    images.push_back({request.compiledAs.virtualName(), ptx});
  for (Image &image : images)
    image.architecture = request.compiledAs.number;
  return images;
}

std::string ToolChain::compileToPtx(const std::string &bitcode, const CodeRequest &request,
                                    const Twine &name, const std::optional<Image> &cubin) {
  // The device compiler asks ptxas for each kernel's registers, and so has a cubin to spare.
  Words flags, outputs;
  flags.push_back("--ptx-version=" + std::to_string(session.targets.assembler().ptx()));
  if (cubin) {
    flags.push_back("--cubin=" + cubin->file);
    outputs.push_back(cubin->file);
  }
  if (session.targets.toolkit && (cubin || session.device.optimize))
    flags += Words{"--"} + ptxasCommand(request.machineCode.empty() ? request.compiledAs
                                                                    : request.machineCode.front());
  return runDeviceCompiler(bitcode, request.compiledAs.real(), name, flags, outputs);
}

std::vector<Image> ToolChain::compile(StringRef stem,
                                      const std::map<Architecture, std::string> &bitcode) {
  const Targets &targets = session.targets;
  std::vector<Image> images;
  for (const CodeRequest &request : targets.nvidia) {
    std::string infix = targets.nvidia.size() > 1 ? "." + request.compiledAs.virtualName() : "";
    std::optional<Image> cubin;
    if (targets.toolkit && !request.machineCode.empty()) {
      std::string gpu = request.machineCode.front().real();
      cubin = {gpu, session.plan.intermediate(stem + "." + gpu + ".cubin")};
    }
    std::string ptx =
        compileToPtx(bitcode.at(request.compiledAs), request, stem + infix + ".ptx", cubin);
    append_range(images, assemble(stem, ptx, request, cubin));
  }
  for (const std::string &target : targets.others)
    images.push_back({target,
                      runDeviceCompiler(bitcode.at(targets.othersCompiledAs), target,
                                        stem + "." + target + ".image"),
                      targets.othersCompiledAs.number});
  return images;
}

} // namespace xvcc::driver

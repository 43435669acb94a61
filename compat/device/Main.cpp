// xvcc-device: from clang's device bitcode to the image of one target. The driver runs it.
#include "compat/device/Crashes.h"
#include "compat/device/Diagnostics.h"
#include "compat/device/Linkage.h"
#include "compat/device/Pipeline.h"
#include "compat/undefined/Assumptions.h"
#include "ports/amd/AmdPort.h"
#include "ports/common/Files.h"
#include "ports/common/Unsupported.h"
#include "ports/common/Verification.h"
#include "ports/cpu/CpuPort.h"
#include "ports/nvidia/NvidiaPort.h"
#include "ports/nvidia/registers/Assemble.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/ScopedPrinter.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/Timer.h>

using namespace llvm;
using namespace xvcc;

namespace {

cl::OptionCategory category("xvcc-device");
cl::list<std::string> inputs(cl::Positional, cl::desc("<bitcode>..."));
cl::opt<std::string> output("o", cl::init("-"), cl::desc("Output file"), cl::cat(category));
cl::opt<std::string> cubin("cubin", cl::desc("Where the output of ptxas goes"), cl::cat(category));
cl::opt<std::string> target("target", cl::Required, cl::desc("sm_90, gfx942 or cpu"),
                            cl::cat(category));
cl::opt<std::string> policy("policy", cl::desc("The file's policy, as in a pragma"),
                            cl::cat(category));
cl::opt<bool> noOptimize("no-optimize", cl::desc("As for -G"), cl::cat(category));
cl::opt<DebugInfo> debugInfo("debug-info", cl::desc("The debug information to keep"),
                             cl::cat(category),
                             cl::values(clEnumValN(DebugInfo::None, "none", "None"),
                                        clEnumValN(DebugInfo::Lines, "lines", "As for -lineinfo"),
                                        clEnumValN(DebugInfo::Full, "full", "As for -G")));
cl::opt<std::string> libdevice("libdevice", cl::desc("The toolkit's math library"),
                               cl::cat(category));
cl::opt<bool> vendorMath("vendor-math", cl::desc("Call libdevice"), cl::cat(category));
cl::opt<bool> relocatable("relocatable", cl::desc("As for -rdc=true"), cl::cat(category));
cl::opt<bool> noHostSide("no-host-side", cl::desc("For -ptx, -cubin and -fatbin"),
                         cl::cat(category));
cl::opt<bool> restrictParameters("restrict", cl::desc("As for -restrict"), cl::cat(category));
cl::opt<bool> strictOverflow("strict-overflow", cl::desc("As for -fstrict-overflow"),
                             cl::cat(category));
cl::opt<bool> checkAddresses("check-addresses", cl::desc("As for -fsanitize=address"),
                             cl::cat(category));
cl::opt<bool> checkTypes("check-types", cl::desc("As for -fsanitize=type"), cl::cat(category));
cl::opt<bool> linkInputs("link", cl::desc("Link the outputs of --relocatable"), cl::cat(category));
cl::opt<unsigned> maxRegisters("max-registers", cl::desc("As for -maxrregcount"),
                               cl::cat(category));
cl::opt<bool> reportResources("report-resources", cl::desc("As for -Xptxas -v"), cl::cat(category));
cl::opt<bool> remarks("fp-remarks", cl::desc("As for -Rpass=xvcc-fp"), cl::cat(category));
cl::opt<std::string> remarksFile("fp-remarks-file", cl::desc("Append the remarks there as JSON"),
                                 cl::cat(category));
cl::list<std::string> settingFlags("flag-of", cl::value_desc("setting=flag"),
                                   cl::desc("The flag that chose a setting"), cl::cat(category));
cl::opt<std::string> hostProcessor("host-processor", cl::init(PortOptions().hostProcessor),
                                   cl::desc("As for -march"), cl::cat(category));
cl::opt<unsigned> ptxVersion("ptx-version", cl::desc("Such as 84 for PTX 8.4"), cl::cat(category));
cl::opt<Stage> stopAfter(
    "stop-after-stage", cl::desc("Print the IR after this stage"), cl::cat(category),
    cl::values(clEnumValN(Stage::Dialect, "dialect", "It means what it does to nvcc"),
               clEnumValN(Stage::Policy, "policy", "The policy is applied"),
               clEnumValN(Stage::Simplify, "simplify", "It is inlined and simplified"),
               clEnumValN(Stage::Fusion, "fusion", "Fusion is decided"),
               clEnumValN(Stage::MathLibrary, "mathlib", "As a port gets it"),
               clEnumValN(Stage::Lowering, "lowering", "The port has lowered it"),
               clEnumValN(Stage::Optimization, "optimization", "As the code generator gets it")));
cl::list<std::string> chosenPasses("passes", cl::CommaSeparated,
                                   cl::desc("Run only these, and print the IR"), cl::cat(category));
cl::opt<bool> listPasses("list-passes", cl::desc("Print the target's stages and passes"),
                         cl::cat(category));

Expected<DeviceOptions> readOptions(const char *program) {
  DeviceOptions options;
  if (!findTarget(target) || namesPtx(target))
    return createStringError("there is no port for the target '" + target + "'");
  options.port = {.processor = target,
                  // The device link chooses it for relocatable code.
                  .hostProcessor = relocatable ? PortOptions().hostProcessor : hostProcessor,
                  .ptxVersion = ptxVersion,
                  .optimize = !noOptimize,
                  .debugInfo = debugInfo,
                  .relocatable = relocatable,
                  .maxRegisters = maxRegisters,
                  .reportResources = reportResources,
                  .checksAddresses = checkAddresses,
                  .checksTypes = checkTypes,
                  .guardOptimizer = undefined::guardPipeline};
  options.libraryFolder = sys::path::parent_path(sys::fs::getMainExecutable(program, nullptr));
  if (vendorMath)
    options.vendorLibrary = libdevice;
  options.hasNoHostSide = noHostSide;
  options.restrictsParameters = restrictParameters;
  options.strictOverflow = strictOverflow;
  options.collectsRemarks = remarks || !remarksFile.empty();
  options.settingFlags = settingFlags;
  if (Error error = Policy::parse(policy).moveInto(options.policy))
    return error;
  return options;
}

Expected<std::unique_ptr<Port>> createPort(const Module &module, const PortOptions &options) {
  switch (options.target().family) {
  case Family::Nvidia:
    return createNvidiaPort(module, options);
  case Family::Amd:
    return createAmdPort(options);
  case Family::Cpu:
    return createCpuPort(options);
  }
  llvm_unreachable("every family is handled");
}

/// `sources` has the file of each definition so far that there may be only one of.
Error refuseSecondDefinitions(const Module &module, StringMap<std::string> &sources) {
  for (const GlobalValue &value : module.global_values()) {
    if (value.isDeclaration() || !value.hasExternalLinkage())
      continue;
    auto [first, isNew] = sources.try_emplace(value.getName(), module.getSourceFileName());
    if (!isNew)
      return createStringError("'" + demangle(value.getName()) +
                               "' is defined in the device code of both " + first->second +
                               " and " + module.getSourceFileName());
  }
  return Error::success();
}

Expected<std::unique_ptr<Module>> readInputs(LLVMContext &context) {
  if (inputs.empty() && !listPasses)
    return createStringError("there is no input file");
  auto whole = std::make_unique<Module>("", context);
  std::optional<Linker> linker;
  StringMap<std::string> sources;
  for (const std::string &path : inputs) {
    SMDiagnostic problem;
    std::unique_ptr<Module> module = parseIRFile(path, problem, context);
    if (!module)
      return createFileError(path, createStringError(problem.getMessage()));
    if (Error error = refuseSecondDefinitions(*module, sources))
      return error;
    if (!linker) {
      whole = std::move(module);
      linker.emplace(*whole);
    } else if (linker->linkInModule(std::move(module))) {
      return createFileError(path, createStringError("its device code can't be linked"));
    }
  }
  return whole;
}

auto allStages() {
  return enum_seq_inclusive(Stage::Dialect, Stage::Optimization,
                            force_iteration_on_noniterable_enum);
}

void printPasses(Pipeline &pipeline) {
  for (Stage stage : allStages()) {
    outs() << stopAfter.getParser().getOption(static_cast<unsigned>(stage)) << "\n";
    for (const NamedPass &pass : pipeline.passesOf(stage))
      outs() << "  " << pass.name << (pass.isWanted ? "\n" : " (skipped)\n");
  }
}

Error runChosenPasses(Module &module, Pipeline &pipeline) {
  StringMap<NamedPass> byName;
  for (Stage stage : allStages())
    for (const NamedPass &pass : pipeline.passesOf(stage))
      byName.try_emplace(pass.name, pass);
  for (const std::string &name : chosenPasses) {
    if (!byName.contains(name))
      return createStringError(target + " has no pass '" + name + "'; see --list-passes");
    if (!byName[name].isWanted)
      return createStringError("this compile skips the pass '" + name + "'; see --list-passes");
    runPass(byName[name], module);
  }
  return Error::success();
}

Error writeIr(const Module &module) {
  if (hasReportedErrors(module.getContext()))
    return Error::success();
  verify(module);
  return writeFile(output, to_string(module));
}

Error writeRemarks(const Remarks &collected) {
  if (remarks)
    collected.print(errs());
  if (remarksFile.empty())
    return Error::success();
  std::error_code error;
  raw_fd_ostream file(remarksFile, error, sys::fs::OF_Append);
  if (error)
    return createFileError(remarksFile, error);
  // One write, since the other targets compile at the same time.
  file.SetUnbuffered();
  file << collected.asJsonLines();
  error = file.error();
  file.clear_error();
  return error ? createFileError(remarksFile, error) : Error::success();
}

Error assemble(Module &module, Pipeline &pipeline, const PortOptions &options,
               ArrayRef<std::string> ptxas) {
  auto finish = [&](Module &copy) { return pipeline.compile(copy, Stage::MathLibrary); };
  Expected<Assembly> assembly = compileAndAssemble(module, options, finish, ptxas, output);
  // Where only PTX is wanted, it need not be of a kind that ptxas takes.
  if (!assembly || hasReportedErrors(module.getContext()) || cubin.empty())
    return assembly.takeError();
  errs() << assembly->messages;
  if (assembly->cubin.empty())
    return createStringError("ptxas could not assemble the device code of '" +
                             module.getSourceFileName() + "'");
  return writeFile(cubin, assembly->cubin);
}

Error writeImage(Module &module, Pipeline &pipeline, Stage first) {
  Expected<std::string> image = pipeline.compile(module, first);
  if (!image || hasReportedErrors(module.getContext()))
    return image.takeError();
  return writeFile(output, *image);
}

/// Errors in the user's code go to the module's context, and leave no output.
Error compile(Module &module, Pipeline &pipeline, const PortOptions &options,
              ArrayRef<std::string> ptxas) {
  if (Error error = pipeline.openLibraries(module))
    return error;
  if (linkInputs) {
    finishDeviceLink(module);
    return writeImage(module, pipeline, Stage::Lowering);
  }
  if (!chosenPasses.empty()) {
    Error error = runChosenPasses(module, pipeline);
    return error ? std::move(error) : writeIr(module);
  }

  bool printsIr = stopAfter.getNumOccurrences() != 0;
  pipeline.run(module, Stage::Dialect, printsIr ? stopAfter : Stage::Fusion);
  if (hasReportedErrors(module.getContext()))
    return Error::success();
  if (Error error = writeRemarks(pipeline.remarks()))
    return error;
  if (printsIr)
    return writeIr(module);
  return ptxas.empty() ? writeImage(module, pipeline, Stage::MathLibrary)
                       : assemble(module, pipeline, options, ptxas);
}

} // namespace

int main(int argc, char **argv) {
  char **end = std::find(argv, argv + argc, StringRef("--"));
  std::vector<std::string> ptxas(std::min(end + 1, argv + argc), argv + argc);
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(
      end - argv, argv,
      "xvcc's device compiler. For NVIDIA, `--` may be followed by ptxas and its flags.\n");
  ExitOnError orExit("xvcc: error: ");

  DeviceOptions options = orExit(readOptions(argv[0]));
  LLVMContext context;
  printDiagnosticsOf(context);
  std::unique_ptr<Module> module = orExit(readInputs(context));
  reportCrashesAsErrors(*module, options.port.processor);
  std::unique_ptr<Port> port = orExit(createPort(*module, options.port));
  Pipeline pipeline(*module, *port, options);
  if (listPasses)
    printPasses(pipeline);
  else
    orExit(compile(*module, pipeline, options.port, ptxas));
  TimerGroup::printAll(errs());
  return hasReportedErrors(context) ? 1 : 0;
}

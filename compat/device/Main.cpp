// xvcc-device: from clang's device bitcode to the image of one target. The driver runs it.
#include "compat/device/Ascii.h"
#include "compat/device/DeviceCompiler.h"
#include "compat/device/Diagnostics.h"
#include "compat/device/Linkage.h"
#include "compat/driver/Files.h"
#include "ports/amd/AmdPort.h"
#include "ports/common/Flushing.h"
#include "ports/common/Unsupported.h"
#include "ports/cpu/CpuPort.h"
#include "ports/nvidia/NvidiaPort.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SourceMgr.h>

using namespace llvm;
using namespace xvcc;

namespace {

cl::OptionCategory category("xvcc-device");
cl::list<std::string> inputs(cl::Positional, cl::OneOrMore, cl::desc("<bitcode>..."));
cl::opt<std::string> output("o", cl::init("-"), cl::desc("Output file"), cl::cat(category));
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
cl::opt<bool> restrictParameters("restrict", cl::desc("As for -restrict"), cl::cat(category));
cl::opt<bool> strictOverflow("strict-overflow", cl::desc("As for -fstrict-overflow"),
                             cl::cat(category));
cl::opt<bool> linkInputs("link", cl::desc("Link the outputs of --relocatable"), cl::cat(category));
cl::opt<unsigned> maxRegisters("max-registers", cl::desc("As for -maxrregcount"),
                               cl::cat(category));
cl::opt<bool> reportResources("report-resources", cl::desc("As for -Xptxas -v"), cl::cat(category));
cl::opt<bool> remarks("fp-remarks", cl::desc("As for -Rpass=xvcc-fp"), cl::cat(category));
cl::list<std::string> settingFlags("flag-of", cl::value_desc("setting=flag"),
                                   cl::desc("The flag that chose a setting"), cl::cat(category));
cl::opt<std::string> hostProcessor("host-processor", cl::init(PortOptions().hostProcessor),
                                   cl::desc("As for -march"), cl::cat(category));
cl::opt<Stage>
    stopAfter("stop-after-stage", cl::init(Stage::MathLibrary),
              cl::desc("Print the IR after this stage"), cl::cat(category),
              cl::values(clEnumValN(Stage::Policy, "policy", "The policy is applied"),
                         clEnumValN(Stage::Fusion, "fusion", "Fusion is decided"),
                         clEnumValN(Stage::MathLibrary, "mathlib", "As a port gets it")));

Expected<DeviceOptions> readOptions(const char *program) {
  DeviceOptions options;
  options.port = {.target = target,
                  .hostProcessor = hostProcessor,
                  .optimize = !noOptimize,
                  .debugInfo = debugInfo,
                  .relocatable = relocatable,
                  .maxRegisters = maxRegisters,
                  .reportResources = reportResources};
  options.libraryFolder = sys::path::parent_path(sys::fs::getMainExecutable(program, nullptr));
  if (vendorMath)
    options.vendorLibrary = libdevice;
  options.restrictsParameters = restrictParameters;
  options.strictOverflow = strictOverflow;
  options.printRemarks = remarks;
  options.settingFlags = settingFlags;
  options.lastStage = stopAfter;
  if (Error error = Policy::parse(policy).moveInto(options.policy))
    return error;
  return options;
}

Expected<std::unique_ptr<Port>> createPort(const PortOptions &options) {
  StringRef name = options.target;
  if (name.starts_with("sm_"))
    return createNvidiaPort(options);
  if (name.starts_with("gfx"))
    return createAmdPort(options);
  if (name == "cpu")
    return createCpuPort(options);
  return createStringError("there is no port for the target '" + name + "'");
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
  std::unique_ptr<Module> whole;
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

Error compile(Module &module, Port &port, const DeviceOptions &options,
              raw_svector_ostream &image) {
  if (linkInputs)
    finishDeviceLink(module);
  else if (Error error = prepareForPort(module, port, options))
    return error;
  if (port.takesPtx())
    refuseNamesBeyondAscii(module);
  if (hasReportedErrors(module.getContext()))
    return Error::success();
  if (verifyModule(module, &errs()))
    return createStringError("internal error: the device code is not valid IR");

  if (stopAfter.getNumOccurrences() != 0) {
    module.print(image, nullptr);
  } else if (options.port.relocatable && !port.takesPtx()) {
    makeFlushingExplicit(module);
    WriteBitcodeToFile(module, image);
  } else {
    return port.emit(module, image);
  }
  return Error::success();
}

} // namespace

int main(int argc, char **argv) {
  InitLLVM process(argc, argv);
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "xvcc's device compiler\n");
  ExitOnError orExit("xvcc: error: ");

  DeviceOptions options = orExit(readOptions(argv[0]));
  std::unique_ptr<Port> port = orExit(createPort(options.port));
  LLVMContext context;
  printDiagnosticsOf(context);
  std::unique_ptr<Module> module = orExit(readInputs(context));

  SmallString<0> image;
  raw_svector_ostream stream(image);
  orExit(compile(*module, *port, options, stream));
  if (hasReportedErrors(context))
    return 1;
  if (port->takesPtx())
    keepToAscii(image);
  orExit(driver::writeFile(output, image));
  return 0;
}

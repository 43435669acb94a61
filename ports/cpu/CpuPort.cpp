#include "ports/cpu/CpuPort.h"

#include "ports/common/GridConstants.h"
#include "ports/common/Pipeline.h"
#include "ports/common/SharedObject.h"
#include "ports/common/SmallSpaces.h"
#include "ports/common/Unsupported.h"
#include "ports/cpu/DenormalMode.h"
#include "ports/cpu/ImageTable.h"
#include "ports/cpu/Legalize.h"
#include "ports/cpu/LowerNvvm.h"
#include "ports/cpu/SharedMemory.h"
#include "ports/cpu/Waiting.h"
#include "ports/cpu/gang/Gangs.h"

#include <llvm/IR/Verifier.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/X86TargetParser.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

constexpr StringLiteral builtinsLibrary =
    XVCC_LLVM_ROOT "/lib/clang/22/lib/linux/libclang_rt.builtins-x86_64.a";

/// Tidies up after the Math API was inlined.
constexpr StringLiteral threadPasses =
    "always-inline,globaldce,function(instcombine<no-verify-fixpoint>,sroa,early-cse<memssa>,"
    "simplifycfg,loop-mssa(licm),gvn,instcombine<no-verify-fixpoint>,adce,simplifycfg),globaldce";
constexpr StringLiteral finalPasses =
    "globaldce,function(sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,"
    "loop-mssa(licm),dse,instcombine<no-verify-fixpoint>,loop-sink,simplifycfg)";

Expected<std::unique_ptr<TargetMachine>> createMachine(const PortOptions &options) {
  std::string processor = options.hostProcessor;
  SmallVector<std::string> features;
  if (processor == "native") {
    processor = sys::getHostCPUName();
    for (const auto &[name, present] : sys::getHostCPUFeatures())
      features.push_back((present ? "+" : "-") + name.str());
  } else if (X86::parseArchX86(processor, /*Only64Bit=*/true) == X86::CK_None) {
    return createStringError("-march=" + processor + " names no x86-64 processor");
  }
  // Even where a gather is slow, it beats a branch for each lane.
  features.push_back("+fast-gather");
  auto machine = createTargetMachine("x86_64-unknown-linux-gnu", processor, join(features, ","),
                                     options.optimize);
  if (!machine->getMCSubtargetInfo()->checkFeatures("+fma"))
    return createStringError("device code needs fused multiply-add, which -march=" +
                             options.hostProcessor + " lacks; use x86-64-v3 or later");
  return machine;
}

void retarget(Module &module, const TargetMachine &machine, bool optimize) {
  module.setTargetTriple(machine.getTargetTriple());
  module.setDataLayout(machine.createDataLayout());
  module.setPICLevel(PICLevel::BigPIC);
  for (Function &function : module) {
    for (StringRef attribute : {"target-cpu", "target-features", "min-legal-vector-width"})
      function.removeFnAttr(attribute);
    if (optimize)
      function.removeFnAttr("frame-pointer");
  }
}

/// Gangs can wait only in the kernel's own body.
void inlineCollectives(ArrayRef<Kernel> kernels) {
  for (const Kernel &kernel : kernels)
    for (FunctionSet functions = reachableFrom(*kernel.runThread);
         Function *function : drop_begin(functions))
      if (!function->hasOptNone() && any_of(reachableFrom(*function), [](Function *callee) {
            return dependsOnOthers(*callee);
          })) {
        function->removeFnAttr(Attribute::NoInline);
        function->addFnAttr(Attribute::AlwaysInline);
      }
}

void classify(Kernel &kernel, bool optimize) {
  FunctionSet functions = reachableFrom(*kernel.runThread);
  if (maySpin(functions, optimize))
    kernel.flags |= Spins | NeedsFibers;

  for (Function *function : functions) {
    kernel.localBytes += localBytesOf(*function);
    if (dependsOnOthers(*function))
      kernel.flags |= NeedsFibers;
  }
}

void insertYields(ArrayRef<Kernel> kernels) {
  FunctionSet inFibers;
  for (const Kernel &kernel : kernels)
    if (kernel.runThread && (kernel.flags & NeedsFibers))
      inFibers.insert_range(reachableFrom(*kernel.runThread));
  for (Function *function : inFibers)
    yieldBeforePolling(*function);
}

class CpuPort : public Port {
public:
  explicit CpuPort(PortOptions options) : options(std::move(options)) {}

  StringRef name() const override { return "cpu"; }

  Error emit(Module &module, raw_pwrite_stream &image) override {
    std::unique_ptr<TargetMachine> machine;
    if (Error error = createMachine(options).moveInto(machine))
      return error;
    retarget(module, *machine, options.optimize);
    Optimizer optimizer(*machine);

    ImageTable table(module);
    optimizer.run(module, "globaldce");
    defineGridConstantTest(module);
    wrapIndicesInSmallSpaces(module);
    std::vector<Kernel> kernels = createThreadEntries(module);
    lowerFlushing(module, kernels);
    lowerNvvm(module);
    makeSharedAddressesRelative(module);
    if (options.optimize) {
      // Lanes that select are cheaper than lanes that part.
      setLlvmOption("two-entry-phi-node-folding-threshold", "16");
      setLlvmOption("phi-node-folding-threshold", "8");
      inlineCollectives(kernels);
      optimizer.run(module, threadPasses);
    }
    placeSharedMemory(module, kernels);
    if (hasReportedErrors(module.getContext()))
      return Error::success();
    keepDebugInfo(module, options.debugInfo);

    for (Kernel &kernel : kernels)
      classify(kernel, options.optimize);
    if (options.optimize)
      createGangs(module, kernels, optimizer);
    insertYields(kernels);
    for (Function &function : module) {
      if (none_of(kernels, [&](const Kernel &kernel) { return kernel.runGangs == &function; }))
        makeDivisionSafe(function);
      lowerAtomics(function);
    }
    lowerOperations(module, table.services());
    if (verifyModule(module, &errs()))
      return createStringError("internal error: the code for the CPU is not valid IR");
    if (options.optimize)
      optimizer.run(module, finalPasses);

    table.finish(kernels);
    defineMemoryFunctions(module);
    return emitSharedObject(module, *machine, {builtinsLibrary, "--exclude-libs=ALL"}, image);
  }

private:
  PortOptions options;
};

} // namespace
} // namespace xvcc::cpu

std::unique_ptr<xvcc::Port> xvcc::createCpuPort(const PortOptions &options) {
  return std::make_unique<cpu::CpuPort>(options);
}

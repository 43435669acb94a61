#include "ports/cpu/CpuPort.h"

#include "ports/common/GridConstants.h"
#include "ports/common/Llvm.h"
#include "ports/common/Optimizer.h"
#include "ports/common/SharedObject.h"
#include "ports/common/SmallSpaces.h"
#include "ports/cpu/Atomics.h"
#include "ports/cpu/DenormalMode.h"
#include "ports/cpu/Divisions.h"
#include "ports/cpu/ImageTable.h"
#include "ports/cpu/LowerNvvm.h"
#include "ports/cpu/LowerOperations.h"
#include "ports/cpu/MemoryFunctions.h"
#include "ports/cpu/Pieces.h"
#include "ports/cpu/SharedMemory.h"
#include "ports/cpu/Tiles.h"
#include "ports/cpu/Waiting.h"
#include "ports/cpu/gang/Gangs.h"
#include "ports/cpu/gang/LateStores.h"
#include "ports/cpu/sanitizer/Format.h"
#include "ports/cpu/sanitizer/Passes.h"

#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/X86TargetParser.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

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

void classify(MutableArrayRef<Kernel> kernels, bool optimize) {
  for (Kernel &kernel : kernels) {
    if (maySpin(*kernel.runThread, optimize))
      kernel.flags |= Spins | NeedsFibers;

    for (Function *function : reachableFrom(*kernel.runThread)) {
      kernel.localBytes += localBytesOf(*function);
      if (dependsOnOthers(*function))
        kernel.flags |= NeedsFibers;
    }
  }
}

void prepareFibers(ArrayRef<Kernel> kernels, bool optimize) {
  FunctionSet inFibers;
  for (const Kernel &kernel : kernels)
    if (kernel.runThread && (kernel.flags & NeedsFibers))
      inFibers.insert_range(reachableFrom(*kernel.runThread));
  for (Function *function : inFibers)
    insertSwitches(*function, optimize);
}

class CpuPort : public Port {
public:
  CpuPort(const PortOptions &options, std::unique_ptr<TargetMachine> machine)
      : options(options), machine(std::move(machine)), optimizer(*this->machine, options) {}

  PortTraits traits() const override { return {.library = "cpu"}; }

  Passes passesAt(Hook hook) override {
    return hook == Hook::BeforePolicy   ? instrumentation()
           : hook == Hook::Lowering     ? lowering()
           : hook == Hook::Optimization ? optimization()
                                        : Passes();
  }

  Error emit(Module &module, raw_pwrite_stream &image) override {
    tableOf(module).finish(kernels);
    if (sanitizer::hasChecks(module))
      sanitizer::finishImage(module);
    defineMemoryFunctions(module);
    // The processor reorders by itself, and the scheduler only adds to a gang's spills.
    setLlvmOption("enable-misched", "false");
    std::string builtins = llvmFile("lib/clang/22/lib/linux/libclang_rt.builtins-x86_64.a");
    return emitSharedObject(module, *machine, {builtins, "--exclude-libs=ALL"}, image);
  }

private:
  Passes instrumentation() const {
    uint64_t checks = (options.checksAddresses ? uint64_t{sanitizer::ChecksAddress} : 0) |
                      (options.checksTypes ? uint64_t{sanitizer::ChecksType} : 0);
    return {{"insert-checks", [=](Module &module) { sanitizer::insertChecks(module, checks); },
             checks != 0}};
  }

  Passes lowering() {
    return {
        {"retarget", [this](Module &module) { retarget(module, *machine, options.optimize); }},
        {"keep-named-variables", [this](Module &module) { tableOf(module); }},
        {"drop-unused", optimizer.running("globaldce")},
        {"define-grid-constant-test", defineGridConstantTest},
        {"wrap-small-spaces", wrapIndicesInSmallSpaces},
        {"create-entries", [this](Module &module) { kernels = createThreadEntries(module); }},
        {"lower-flushing", [this](Module &module) { lowerFlushing(module, kernels); }},
        {"lower-nvvm", lowerNvvm},
        {"make-shared-relative", makeSharedAddressesRelative},
        {"remove-safe-checks", [this](Module &module) { removeSafeChecks(module); },
         options.optimize},
        {"optimize-threads", [this](Module &module) { optimizeThreads(module); }, options.optimize},
        {"mark-late-stores", onEachFunction(markLateStores), options.optimize},
        {"complete-checks", [this](Module &module) { completeChecks(module); }},
        {"place-shared-memory",
         [this](Module &module) {
           placeSharedMemory(module, kernels,
                             sanitizer::hasChecks(module) ? sanitizer::gapBytes : 0);
         }},
    };
  }

  Passes optimization() {
    return {
        {"keep-debug-info", [this](Module &module) { keepDebugInfo(module, options.debugInfo); }},
        {"classify-kernels", [this](Module &) { classify(kernels, options.optimize); }},
        {"create-gangs",
         [this](Module &module) {
           // Checks run one thread at a time.
           if (!sanitizer::hasChecks(module))
             createGangs(module, kernels, optimizer);
         },
         options.optimize},
        {"prepare-fibers", [this](Module &) { prepareFibers(kernels, options.optimize); }},
        {"lower-tiles", lowerTiles},
        {"make-division-safe",
         onEachFunction([this](Function &function) { guardDivisions(function); })},
        {"lower-atomics", onEachFunction(lowerAtomics)},
        {"lower-operations",
         [this](Module &module) { lowerOperations(module, tableOf(module).services()); }},
        {"cut-into-pieces", onEachFunction([](Function &each) { cutIntoPieces(each); }),
         options.optimize},
        {"optimize", optimizer.running(finalPasses), options.optimize},
    };
  }

  ImageTable &tableOf(Module &module) { return table ? *table : table.emplace(module); }

  void optimizeThreads(Module &module) {
    // Lanes that select are cheaper than lanes that part.
    setLlvmOption("two-entry-phi-node-folding-threshold", "16");
    setLlvmOption("phi-node-folding-threshold", "8");
    inlineCollectives(kernels);
    optimizer.run(module, threadPasses);
  }

  void removeSafeChecks(Module &module) {
    // A closure that leaves memory shows what its pointers lead to.
    for (int round = 0; round < 3 && sanitizer::hasChecks(module); ++round) {
      sanitizer::removeSafeChecks(module);
      optimizer.run(module, "function(sroa)");
    }
  }

  /// With -rdc=true, only the module tells whether some file was sanitized.
  void completeChecks(Module &module) const {
    if (!sanitizer::hasChecks(module))
      return;
    sanitizer::completeChecks(module);
    sanitizer::announceVariables(module, kernels);
  }

  /// Those of gangs are safe already.
  void guardDivisions(Function &function) const {
    if (none_of(kernels, [&](const Kernel &kernel) { return kernel.runGangs == &function; }))
      makeDivisionSafe(function);
  }

  PortOptions options;
  std::unique_ptr<TargetMachine> machine;
  Optimizer optimizer;
  std::optional<ImageTable> table;
  std::vector<Kernel> kernels;
};

} // namespace
} // namespace xvcc::cpu

Expected<std::unique_ptr<xvcc::Port>> xvcc::createCpuPort(const PortOptions &options) {
  auto machine = cpu::createMachine(options);
  if (!machine)
    return machine.takeError();
  return std::make_unique<cpu::CpuPort>(options, std::move(*machine));
}

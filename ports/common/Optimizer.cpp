#include "ports/common/Optimizer.h"

#include "flags/passes/NvccManners.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/IR/PassTimingInfo.h>
#include <llvm/InitializePasses.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/PassInfo.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/RegisterTargetPassConfigCallback.h>

using namespace llvm;

namespace xvcc {
namespace {

// nvcc inlines all but very large functions, and fusion follows inlining.
constexpr int inlineThreshold = 1000;

struct PeepholePass : PassInfoMixin<PeepholePass> {
  bool (*peephole)(Function &);

  PreservedAnalyses run(Function &function, FunctionAnalysisManager &) const {
    return peephole(function) ? PreservedAnalyses::allInSet<CFGAnalyses>()
                              : PreservedAnalyses::all();
  }
};

struct LastStepPass : FunctionPass {
  explicit LastStepPass(void (*step)(Function &)) : FunctionPass(identity), step(step) {}

  bool runOnFunction(Function &function) override {
    step(function);
    return true;
  }

  static inline char identity = 0;
  void (*step)(Function &);
};

PipelineTuningOptions tuning() {
  PipelineTuningOptions options;
  options.LoopVectorization = options.LoopInterleaving = options.SLPVectorization = false;
  options.InlinerThreshold = inlineThreshold;
  return options;
}

/// Device code has no C library for the optimiser to call.
TargetLibraryInfoImpl noLibrary(const TargetMachine &machine) {
  TargetLibraryInfoImpl library(machine.getTargetTriple());
  library.disableAllFunctions();
  return library;
}

} // namespace

std::unique_ptr<TargetMachine> createTargetMachine(StringRef triple, StringRef processor,
                                                   StringRef features, bool optimize) {
  InitializeAllTargets();
  InitializeAllTargetInfos();
  InitializeAllTargetMCs();
  InitializeAllAsmPrinters();
  InitializeAllAsmParsers();
  std::string error;
  const auto *target = TargetRegistry::lookupTarget(Triple(triple), error);
  if (!target)
    reportFatalUsageError(Twine(error));
  TargetOptions options;
  options.AllowFPOpFusion = FPOpFusion::Strict;
  options.MCOptions.AsmVerbose = true;
  // ptxas reads no `.file` with a separate folder.
  options.MCOptions.MCUseDwarfDirectory = MCTargetOptions::DefaultDwarfDirectory;
  return std::unique_ptr<TargetMachine>(target->createTargetMachine(
      Triple(triple), processor, features, options, Reloc::PIC_, std::nullopt,
      optimize ? CodeGenOptLevel::Aggressive : CodeGenOptLevel::None));
}

std::unique_ptr<TargetMachine> createSourceMachine(const Module &module, StringRef processor,
                                                   bool optimize) {
  // The features hold the PTX version, which clang chose for the toolkit.
  StringRef features;
  for (const Function &function : module)
    if (features.empty())
      features = function.getFnAttribute("target-features").getValueAsString();
  return createTargetMachine("nvptx64-nvidia-cuda", processor, features, optimize);
}

void setLlvmOption(StringRef name, StringRef value) {
  cl::Option *option = cl::getRegisteredOptions().lookup(name);
  if (!option || option->addOccurrence(0, name, value))
    reportFatalInternalError("LLVM has no option -" + name + "=" + value);
}

struct Optimizer::State {
  State(TargetMachine &machine, const PortOptions &options)
      : library(noLibrary(machine)), builder(&machine, tuning(), std::nullopt, &callbacks) {
    options.guardOptimizer(callbacks);
    timers.registerCallbacks(callbacks);
    functions.registerPass([&] { return TargetLibraryAnalysis(library); });
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(components);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, components, modules);
  }

  // The module changes between runs, so no analysis is kept.
  void run(Module &module, ModulePassManager passes) {
    functions.clear();
    passes.run(module, modules);
    modules.clear();
  }

  TargetLibraryInfoImpl library;
  TimePassesHandler timers;
  PassInstrumentationCallbacks callbacks;
  NvccManners manners{callbacks};
  PassBuilder builder;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
};

Optimizer::Optimizer(TargetMachine &machine, const PortOptions &options)
    : state(std::make_unique<State>(machine, options)) {}

Optimizer::~Optimizer() = default;

void Optimizer::run(Module &module, StringRef passes) {
  ModulePassManager manager;
  cantFail(state->builder.parsePassPipeline(manager, passes));
  state->run(module, std::move(manager));
}

void Optimizer::run(Module &module, ModulePassManager passes) {
  state->run(module, std::move(passes));
}

void Optimizer::run(Function &function, StringRef passes) {
  FunctionPassManager manager;
  cantFail(state->builder.parsePassPipeline(manager, passes));
  state->functions.clear();
  manager.run(function, state->functions);
  state->functions.clear();
}

void Optimizer::simplify(Module &module, bool (*peephole)(Function &)) {
  state->builder.registerPeepholeEPCallback(
      [peephole](FunctionPassManager &passes, OptimizationLevel) {
        passes.addPass(PeepholePass{{}, peephole});
      });

  // Its sinking reorders sums' terms, and is not nvcc's. The port's optimiser will still do it.
  setLlvmOption("instcombine-code-sinking", "false");
  state->manners.start();
  state->run(module, state->builder.buildModuleSimplificationPipeline(OptimizationLevel::O3,
                                                                      ThinOrFullLTOPhase::None));
  state->manners.stop();
  setLlvmOption("instcombine-code-sinking", "true");
}

void Optimizer::runOnFunctions(Module &module, FunctionStep step) {
  state->functions.clear();
  for (Function &function : make_early_inc_range(module)) {
    if (function.isDeclaration())
      continue;
    PrettyStackTraceFormat place("Running one of xvcc's passes on function \"%s\"",
                                 function.getName().str().c_str());
    step(function, state->functions);
    state->functions.clear();
  }
}

NamedPass::Action Optimizer::running(StringRef passes) {
  return [this, passes](Module &module) { run(module, passes); };
}

NamedPass::Action
Optimizer::onFunctions(std::function<void(Function &, FunctionAnalysisManager &)> step) {
  return [this, step = std::move(step)](Module &module) { runOnFunctions(module, step); };
}

void keepDebugInfo(Module &module, DebugInfo level) {
  if (level == DebugInfo::None)
    StripDebugInfo(module);
}

Error emitCode(Module &module, TargetMachine &machine, CodeGenFileType type,
               raw_pwrite_stream &output, void (*lastStep)(Function &)) {
  RegisterTargetPassConfigCallback addsPasses(
      [=](TargetMachine &, legacy::PassManagerBase &, TargetPassConfig *config) {
        auto named = [](StringRef name) {
          return PassRegistry::getPassRegistry()->getPassInfo(name)->getTypeInfo();
        };
        initializeLoopStrengthReducePass(*PassRegistry::getPassRegistry());
        initializeExpandIRInstsLegacyPassPass(*PassRegistry::getPassRegistry());
        initializeCodeGenPrepareLegacyPassPass(*PassRegistry::getPassRegistry());
        // Strength reduction may make a 128-bit division, after the pass that expands those.
        config->insertPass(named("loop-reduce"), named("expand-ir-insts"));
        if (lastStep)
          config->insertPass(named("codegenprepare"), new LastStepPass(lastStep));
      });
  legacy::PassManager passes;
  passes.add(new TargetLibraryInfoWrapperPass(noLibrary(machine)));
  if (machine.addPassesToEmitFile(passes, output, nullptr, type))
    return createStringError("LLVM can't write code for " + machine.getTargetTriple().str());
  passes.run(module);
  return Error::success();
}

} // namespace xvcc

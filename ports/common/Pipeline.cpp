#include "ports/common/Pipeline.h"

#include "compat/undefined/Assumptions.h"
#include "ports/common/Verification.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/TargetSelect.h>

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

PipelineTuningOptions tuning(bool vectorize) {
  PipelineTuningOptions options;
  options.LoopVectorization = options.LoopInterleaving = options.SLPVectorization = vectorize;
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
  const Target *target = TargetRegistry::lookupTarget(Triple(triple), error);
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
  State(TargetMachine &machine, bool vectorize)
      : library(noLibrary(machine)),
        builder(&machine, tuning(vectorize), std::nullopt, &callbacks) {
    undefined::guardPipeline(callbacks);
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
    verifyInTests(module);
    passes.run(module, modules);
    modules.clear();
    verifyInTests(module);
  }

  TargetLibraryInfoImpl library;
  PassInstrumentationCallbacks callbacks;
  PassBuilder builder;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
};

Optimizer::Optimizer(TargetMachine &machine, bool vectorize)
    : state(std::make_unique<State>(machine, vectorize)) {}

Optimizer::~Optimizer() = default;

void Optimizer::run(Module &module, StringRef passes) {
  ModulePassManager manager;
  cantFail(state->builder.parsePassPipeline(manager, passes));
  state->run(module, std::move(manager));
}

void Optimizer::run(Module &module, ModulePassManager passes) {
  state->run(module, std::move(passes));
}

void Optimizer::simplify(Module &module, bool (*peephole)(Function &)) {
  state->builder.registerPeepholeEPCallback(
      [peephole](FunctionPassManager &passes, OptimizationLevel) {
        passes.addPass(PeepholePass{{}, peephole});
      });

  state->run(module, state->builder.buildModuleSimplificationPipeline(OptimizationLevel::O3,
                                                                      ThinOrFullLTOPhase::None));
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
  verifyInTests(module);
}

void keepDebugInfo(Module &module, DebugInfo level) {
  if (level == DebugInfo::None)
    StripDebugInfo(module);
}

Error emitCode(Module &module, TargetMachine &machine, CodeGenFileType type,
               raw_pwrite_stream &output) {
  verifyInTests(module);
  legacy::PassManager passes;
  passes.add(new TargetLibraryInfoWrapperPass(noLibrary(machine)));
  if (machine.addPassesToEmitFile(passes, output, nullptr, type))
    return createStringError("LLVM can't write code for " + machine.getTargetTriple().str());
  passes.run(module);
  return Error::success();
}

} // namespace xvcc

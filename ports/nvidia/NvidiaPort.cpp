#include "ports/nvidia/NvidiaPort.h"

#include "flags/passes/FastTanh.h"
#include "ports/common/Flushing.h"
#include "ports/common/Optimizer.h"
#include "ports/common/PassGate.h"
#include "ports/common/SignedZeros.h"
#include "ports/nvidia/Accesses.h"
#include "ports/nvidia/Ascii.h"
#include "ports/nvidia/BitCounts.h"
#include "ports/nvidia/ConstantPool.h"
#include "ports/nvidia/Convergence.h"
#include "ports/nvidia/EarlyLoads.h"
#include "ports/nvidia/Effort.h"
#include "ports/nvidia/EndlessLoops.h"
#include "ports/nvidia/EqualValues.h"
#include "ports/nvidia/GlobalPointers.h"
#include "ports/nvidia/GridStrideLoops.h"
#include "ports/nvidia/Idioms.h"
#include "ports/nvidia/LargeCalls.h"
#include "ports/nvidia/LoadsBeforeBranches.h"
#include "ports/nvidia/LoopFlags.h"
#include "ports/nvidia/LoopResults.h"
#include "ports/nvidia/Memories.h"
#include "ports/nvidia/NarrowStores.h"
#include "ports/nvidia/OrdinaryOperands.h"
#include "ports/nvidia/Polling.h"
#include "ports/nvidia/PtxasFaults.h"
#include "ports/nvidia/Reciprocals.h"
#include "ports/nvidia/Recomputation.h"
#include "ports/nvidia/RegisterArrays.h"
#include "ports/nvidia/Saturation.h"
#include "ports/nvidia/SelectFlushing.h"
#include "ports/nvidia/Selection.h"
#include "ports/nvidia/SeparateArrays.h"
#include "ports/nvidia/SharedAddresses.h"
#include "ports/nvidia/SharedDivisors.h"
#include "ports/nvidia/SignModifiers.h"
#include "ports/nvidia/StructCopies.h"
#include "ports/nvidia/Switches.h"
#include "ports/nvidia/Unrolling.h"
#include "ports/nvidia/WideAccesses.h"
#include "ports/nvidia/registers/BlockSizes.h"
#include "ports/nvidia_bits/Passes.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/FormatVariadic.h>

using namespace llvm;

namespace xvcc {
namespace {

/// ptxas takes DWARF sections only with -G; -lineinfo is `.loc` directives alone.
void keepOnlyLineDirectives(Module &module) {
  NamedMDNode *units = module.getNamedMetadata("llvm.dbg.cu");
  if (!units)
    return;
  stripNonLineTableDebugInfo(module);
  DebugInfoFinder finder;
  finder.processModule(module);
  auto *old = cast<DICompileUnit>(units->getOperand(0));
  auto *unit = DICompileUnit::getDistinct(
      module.getContext(), old->getSourceLanguage(), old->getFile(), old->getProducer(),
      old->isOptimized(), "", 0, "", DICompileUnit::DebugDirectivesOnly, nullptr, nullptr, nullptr,
      nullptr, nullptr, 0, false, false, DICompileUnit::DebugNameTableKind::None, false, "", "");
  for (DISubprogram *function : finder.subprograms())
    if (function->isDistinct())
      function->replaceUnit(unit);
  units->setOperand(0, unit);
}

/// Inline PTX may use instructions of a toolkit that is newer than LLVM.
std::string withVersion(std::string ptx, unsigned version) {
  constexpr StringLiteral directive = "\n.version ";
  if (version == 0)
    return ptx;
  size_t start = ptx.find(directive) + directive.size();
  return ptx.replace(start, ptx.find('\n', start) - start,
                     formatv("{0}.{1}", version / 10, version % 10));
}

bool isShortOfRegisters(const Function &function) {
  constexpr unsigned longFunction = 2000;
  return effortOf(function) != Effort::Full || function.getInstructionCount() > longFunction;
}

void keepAccurateTanh(Module &module) { module.addModuleFlag(Module::Max, lacksFastTanhFlag, 1); }

class NvidiaPort : public Port {
public:
  NvidiaPort(const Module &module, const PortOptions &options)
      : options(options), machine(createSourceMachine(module, options.processor, options.optimize)),
        optimizer(*machine, options) {}

  PortTraits traits() const override {
    return {.library = "nvidia",
            .takesInlinePtx = true,
            .sharesAbiWithNvcc = true,
            .linksBitcode = false,
            .optimizesDebugCode = false};
  }

  Passes passesAt(Hook hook) override {
    switch (hook) {
    case Hook::Source:
      return {{"avoid-float-set", onEachFunction(avoidFloatSetOfIntegers)},
              {"keep-accurate-tanh", keepAccurateTanh,
               NvidiaName::parse(options.processor).value_or(NvidiaName{}).number < 75}};
    case Hook::BeforeInlining:
      return {{"keep-long-calls", keepLongCallsOfLeanFunctions}};
    case Hook::Lowering:
      return {
          {"refuse-names-beyond-ascii", refuseNamesBeyondAscii},
          {"keep-debug-info", [this](Module &module) { keepDebugInfo(module, options.debugInfo); }},
          {"keep-line-directives", keepOnlyLineDirectives, options.debugInfo == DebugInfo::Lines}};
    case Hook::Optimization:
      return optimization();
    default:
      return {};
    }
  }

  void selectByRange(Function &function, const Ranges &ranges) const override {
    selectForOrdinaryOperands(function, ranges);
  }

  Error emit(Module &module, raw_pwrite_stream &image) override {
    // It holds a register for what two blocks share.
    PassGate gate(module, {"machine-cse"}, isShortOfRegisters);
    // A jump through a table costs a load, and runs each case that a lane takes by itself.
    setLlvmOption("min-jump-table-entries", "32");
    // Otherwise a conversion between a real and __int128 calls a function that no library has.
    setLlvmOption("expand-fp-convert-bits", "64");
    SmallString<0> ptx;
    raw_svector_ostream text(ptx);
    if (Error error = emitCode(module, *machine, CodeGenFileType::AssemblyFile, text,
                               options.optimize ? prepareForSelection : nullptr))
      return error;
    keepToAscii(ptx);
    narrowStoredRegisters(withVersion(widenShortNegations(ptx), options.ptxVersion), image);
    return Error::success();
  }

private:
  /// A pass that trades registers for speed, and so skips the functions that have none to spare.
  NamedPass::Action
  spendingRegisters(std::function<void(Function &, FunctionAnalysisManager &)> step) {
    return optimizer.onFunctions(
        [step = std::move(step)](Function &function, FunctionAnalysisManager &analyses) {
          if (effortOf(function) == Effort::Full)
            step(function, analyses);
        });
  }

  void optimizeAndUnroll(Module &module) {
    // A loop that is often short spends its time in the remainder.
    setLlvmOption("unroll-remainder", "true");
    optimizer.run(module, "default<O3>");
  }

  Passes optimization() {
    bool optimize = options.optimize;
    auto separateArrays = [this](Function &function, FunctionAnalysisManager &analyses) {
      separateArraysOfLoops(function, analyses, optimizer);
    };
    return {
        {"choose-large-calls", requestInliningOfLargeFunctions, optimize},
        {"inline-large-calls", optimizer.running("always-inline"), optimize},
        {"keep-copied-signs", onEachFunction(keepCopiedSigns), optimize},
        {"mark-read-only-parameters", optimizer.onFunctions(markReadOnlyParameters), optimize},
        {"flatten-switches", optimizer.onFunctions(flattenSwitches), optimize},
        {"count-bits", optimizer.onFunctions(countBitsAtOnce), optimize},
        {"unswitch-on-parameters", spendingRegisters(unswitchOnParameters), optimize},
        {"separate-arrays", spendingRegisters(separateArrays), optimize},
        {"unroll-register-arrays", spendingRegisters(unrollForRegisterArrays), optimize},
        {"unroll-grid-stride-loops", spendingRegisters(unrollGridStrideLoops), optimize},
        {"choose-unroll-counts", optimizer.onFunctions(chooseUnrollCounts), optimize},
        {"align-dynamic-shared-memory", alignDynamicSharedMemory},
        {"align-local-arrays", optimizer.onFunctions(alignLocalArrays), optimize},
        {"optimize", [this](Module &module) { optimizeAndUnroll(module); }, optimize},
        {"give-loops-an-exit", optimizer.onFunctions(giveEndlessLoopsAnExit), optimize},
        {"expand-struct-copies", optimizer.onFunctions(expandStructCopies), optimize},
        {"choose-matrix-spaces", optimizer.onFunctions(chooseMatrixAddressSpaces), optimize},
        {"widen-indices", optimizer.onFunctions(widenIndicesAlike), optimize},
        {"issue-loads-early", spendingRegisters(issueLoadsEarly), optimize},
        {"issue-loads-before-branches", spendingRegisters(issueLoadsBeforeBranches), optimize},
        {"widen-aligned-accesses", spendingRegisters(widenAlignedAccesses), optimize},
        {"share-reciprocals", spendingRegisters(shareReciprocals), optimize},
        {"mark-fixed-loads", onEachFunction(markFixedLoads), optimize},
        {"give-loops-one-entry", optimizer.onFunctions(giveLoopsOneEntry), optimize},
        {"keep-stores-before-convergence", keepStoresBeforeConvergence, optimize},
        {"expose-polling", exposePolling, !optimize},
        {"undo-merges", optimizer.onFunctions(undoMergesOfEqualValues), optimize},
        {"share-addresses", optimizer.onFunctions(shareAddresses), optimize},
        {"recompute-after-barriers", optimizer.onFunctions(recomputeAfterBarriers), optimize},
        {"hide-loop-results", optimizer.onFunctions(hideLoopResults), optimize},
        {"find-global-pointers", findGlobalPointers, optimize && !options.relocatable},
        {"fold-as-hardware-does", onEachFunction(nvidia::foldAsHardwareDoes), optimize},
        {"hide-operands-of-reciprocals", onEachFunction(hideOperandsOfReciprocals)},
        {"select-idioms", onEachFunction(selectIdioms), optimize},
        {"select-saturations", onEachFunction(selectSaturations)},
        {"keep-selected-zeros",
         onEachFunction([](Function &each) { keepSelectedZeros(each, /*always=*/false); })},
        {"select-converted-booleans", onEachFunction(selectConvertedBooleans)},
        {"select-flushing", onEachFunction(selectFlushingInstructions)},
        {"clear-denormal-mode", onEachFunction(clearDenormalMode)},
        {"keep-sign-modifiers", onEachFunction(keepSignModifiers)},
        {"pool-double-constants", poolDoubleConstants, optimize && !options.relocatable},
    };
  }

  PortOptions options;
  std::unique_ptr<TargetMachine> machine;
  Optimizer optimizer;
};

} // namespace

std::unique_ptr<Port> createNvidiaPort(const Module &module, const PortOptions &options) {
  return std::make_unique<NvidiaPort>(module, options);
}

} // namespace xvcc

#include "compat/device/DeviceCompiler.h"

#include "compat/builtins/Builtins.h"
#include "compat/builtins/Shifts.h"
#include "compat/device/Linkage.h"
#include "compat/device/Pointers.h"
#include "compat/device/linker/DeviceLibrary.h"
#include "compat/device/linker/MapMathCalls.h"
#include "compat/device/linker/MathLinker.h"
#include "compat/dialect/device/HostFunctions.h"
#include "compat/dialect/device/LongDoubles.h"
#include "compat/dialect/device/ObjectParameters.h"
#include "compat/dialect/device/ReadOnlyData.h"
#include "compat/dialect/device/SharedExterns.h"
#include "compat/ptx/InlinePtx.h"
#include "compat/undefined/Assumptions.h"
#include "flags/passes/Passes.h"
#include "flags/ranges/MathResults.h"
#include "flags/ranges/UseRanges.h"
#include "flags/regions/Remarks.h"
#include "flags/trace/Tracer.h"
#include "ports/common/Flushing.h"
#include "ports/common/Pipeline.h"
#include "ports/common/Unsupported.h"

using namespace llvm;

namespace xvcc {
namespace {

/// The NVIDIA architecture that clang compiled for, such as "sm_75".
StringRef sourceProcessor(const Module &module) {
  for (const Function &function : module)
    if (function.hasFnAttribute("target-cpu"))
      return function.getFnAttribute("target-cpu").getValueAsString();
  return "sm_75";
}

Expected<MathLibraries> openLibraries(Module &module, const Port &port,
                                      const DeviceOptions &options) {
  MathLibraries libraries;
  std::string own = (options.libraryFolder + "/" + port.name() + ".bc").str();
  if (Error error = openLibrary(own, module.getContext()).moveInto(libraries.own))
    return error;
  if (options.vendorLibrary.empty())
    return libraries;
  StringRef number = sourceProcessor(module).drop_front(strlen("sm_"));
  number.consumeInteger(10, libraries.architecture);
  libraries.architecture *= 10;
  if (Error error =
          openLibrary(options.vendorLibrary, module.getContext()).moveInto(libraries.vendor))
    return error;
  return libraries;
}

} // namespace

Error prepareForPort(Module &module, const Port &port, const DeviceOptions &options) {
  Expected<MathLibraries> libraries = openLibraries(module, port, options);
  if (!libraries)
    return libraries.takeError();
  std::unique_ptr<TargetMachine> machine =
      createSourceMachine(module, sourceProcessor(module), options.port.optimize);
  Optimizer optimizer(*machine);
  setLlvmOption("unroll-add-parallel-reductions", "true");
  auto endsAt = [&](Stage stage) {
    return options.lastStage == stage || hasReportedErrors(module.getContext());
  };

  lowerCudaBuiltins(module);
  if (options.restrictsParameters)
    restrictKernelParameters(module);
  dialect::trapHostFunctions(module);
  dialect::passObjectsByAddress(module);
  dialect::trustConstantInitializers(module);
  dialect::keepGridConstantsInPlace(module);
  if (!options.port.relocatable)
    dialect::defineSharedExterns(module);
  localizeFunctions(module, options.port.relocatable);
  optimizer.run(module, "globaldce");
  dialect::lowerLongDoubles(module);
  passTemporariesInPlace(module, options.port.relocatable && port.takesPtx());
  Remarks remarks(readPolicyTags(module, options.policy), options.settingFlags);
  Decisions decisions = options.printRemarks ? remarks.decisions() : Decisions();
  Tracer::watchInlinePtx(module);
  clampShifts(module);
  if (!port.takesPtx())
    translateInlinePtx(module);
  mapMathCalls(module);
  checkAssumptions(module, options.policy);
  applyPolicy(module, options.policy, decisions);
  if (endsAt(Stage::Policy))
    return Error::success();

  ModulePassManager dropAssumptions;
  undefined::addPassThatDropsAssumptions(
      dropAssumptions, {.optimize = options.port.optimize,
                        .strictOverflow = options.strictOverflow,
                        .guardsEveryDivisor = !options.port.optimize && !port.takesPtx()});
  optimizer.run(module, std::move(dropAssumptions));

  auto link = [&](LinkStage stage) {
    linkMathApi(module, *libraries, stage);
    setUnknownDenormalMode(module);
    optimizer.run(module, "always-inline,globaldce");
  };
  std::optional<Tracer> tracer;
  if (Tracer::isWanted(module))
    tracer.emplace(module);
  link(tracer ? LinkStage::BeforeProbes : LinkStage::BeforeFusion);
  if (options.port.optimize)
    optimizer.simplify(module, simplifyFlushes);
  optimizer.runOnFunctions(module, alignVariablesForAccesses);
  if (!port.takesPtx())
    finishInlinePtx(module, options.port.target);
  auto relax = [&](Function &function, FunctionAnalysisManager &analyses) {
    removeRepeatedFlushes(function);
    exploitRelaxations(function, analyses, decisions);
  };
  if (tracer) {
    optimizer.runOnFunctions(module, [&](Function &function, FunctionAnalysisManager &analyses) {
      tracer->relaxAndProbe(function, [&] { relax(function, analyses); });
    });
    link(LinkStage::BeforeFusion);
  }
  optimizer.runOnFunctions(module, [&](Function &function, FunctionAnalysisManager &analyses) {
    relax(function, analyses);
    mergeSymmetricBounds(function);
    fuse(function, expandApproximations(function, decisions), decisions);
  });
  remarks.print(errs());
  if (tracer)
    tracer->finish();
  if (endsAt(Stage::Fusion))
    return Error::success();

  port.lowerIntrinsics(module);
  if (options.port.optimize) {
    markMathResults(module);
    optimizer.runOnFunctions(module, pairSinesWithCosines);
  }
  link(LinkStage::AfterFusion);
  finishPolicy(module);
  if (options.port.optimize) {
    optimizer.runOnFunctions(module, [&](Function &function, FunctionAnalysisManager &analyses) {
      useRanges(function, analyses,
                [&](const Ranges &ranges) { port.selectByRange(function, ranges); });
    });
    removeMathResultMarkers(module);
  }
  if (!options.port.relocatable)
    reportUndefinedFunctions(module, "if another file has it, use -rdc=true");
  return Error::success();
}

} // namespace xvcc

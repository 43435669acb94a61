#include "compat/device/Pipeline.h"

#include "compat/builtins/Clusters.h"
#include "compat/builtins/CompareAndSwap.h"
#include "compat/builtins/DeviceLaunches.h"
#include "compat/builtins/KernelAttributes.h"
#include "compat/builtins/Shifts.h"
#include "compat/builtins/ThreadIndices.h"
#include "compat/builtins/Traps.h"
#include "compat/builtins/Variables.h"
#include "compat/device/Linkage.h"
#include "compat/device/Pointers.h"
#include "compat/device/linker/DeviceLibrary.h"
#include "compat/device/linker/MapMathCalls.h"
#include "compat/dialect/device/HostFunctions.h"
#include "compat/dialect/device/LongDoubles.h"
#include "compat/dialect/device/ObjectParameters.h"
#include "compat/dialect/device/ReadOnlyData.h"
#include "compat/dialect/device/SharedExterns.h"
#include "compat/ptx/HiddenState.h"
#include "compat/ptx/InlinePtx.h"
#include "compat/undefined/Assumptions.h"
#include "flags/passes/Operation.h"
#include "flags/passes/Passes.h"
#include "flags/ranges/MathResults.h"
#include "flags/ranges/UseRanges.h"
#include "ports/common/Flushing.h"
#include "ports/common/LocalInitializers.h"
#include "ports/common/PassGate.h"
#include "ports/common/Unsupported.h"
#include "ports/common/Verification.h"
#include "ports/nvidia_bits/Passes.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Pass.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/Timer.h>

using namespace llvm;

namespace xvcc {
namespace {

constexpr StringLiteral inlineLibrary = "always-inline,globaldce";

/// The NVIDIA architecture that clang compiled for, such as "sm_75".
StringRef sourceProcessor(const Module &module) {
  for (const Function &function : module)
    if (function.hasFnAttribute("target-cpu"))
      return function.getFnAttribute("target-cpu").getValueAsString();
  return allTargets[0].name;
}

Passes joined(std::initializer_list<Passes> parts) {
  Passes whole;
  for (const Passes &part : parts)
    append_range(whole, part);
  return whole;
}

void initializeSharedAddresses(Module &module) {
  for (GlobalVariable &variable : module.globals())
    if (variable.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED)
      initializeLocalsAtRunTime(variable);
}

/// Only the pragmas tell whether a file has such code.
NamedPass::Action forNvidiaBits(NamedPass::Action action) {
  return [action = std::move(action)](Module &module) {
    if (hasNvidiaBitsCode(module))
      action(module);
  };
}

} // namespace

Passes Pipeline::dialect() {
  bool relocatable = options.port.relocatable;
  bool keepsPtxAbi = relocatable && traits.sharesAbiWithNvcc;
  Passes shared = {
      {"lower-thread-indices", lowerThreadIndices},
      {"lower-compare-and-swap", lowerCompareAndSwaps},
      {"lower-annotations", lowerAnnotations},
      {"join-renamed-variables", joinRenamedVariables},
      {"give-public-names", givePublicNames, options.hasNoHostSide && !relocatable},
      {"lower-managed-variables", lowerManagedVariables},
      {"align-device-variables", alignDeviceVariables, !traits.sharesAbiWithNvcc},
      {"mark-parameters-defined", onEachFunction(markParametersDefined)},
      {"modernize-device-launches", modernizeDeviceLaunches},
      {"define-traps", defineTraps},
      {"restrict-parameters", restrictKernelParameters, options.restrictsParameters},
      {"trap-host-functions", dialect::trapHostFunctions},
      {"pass-objects-by-address", dialect::passObjectsByAddress},
      {"initialize-shared-addresses", initializeSharedAddresses},
      {"trust-constant-initializers", dialect::trustConstantInitializers},
      {"keep-grid-constants", dialect::keepGridConstantsInPlace},
      {"define-shared-externs", dialect::defineSharedExterns, !relocatable},
      {"localize-functions", [=](Module &module) { localizeFunctions(module, relocatable); }},
      {"drop-unused", optimizer.running("globaldce")},
      {"lower-long-doubles", dialect::lowerLongDoubles},
      {"pass-temporaries", [=](Module &module) { passTemporariesInPlace(module, keepsPtxAbi); }},
  };
  return joined({shared, port.passesAt(Hook::Source)});
}

Passes Pipeline::policy() {
  Policy file = options.policy;
  Passes preparation = {
      {"read-pragmas",
       [this, file](Module &module) { collected.pragmas = readPolicyTags(module, file); }},
      {"note-nvidia-bits", [this](Module &module) { noteNvidiaBits(module); }},
      {"watch-inline-ptx", Tracer::watchInlinePtx, isTraced},
      {"clamp-shifts", clampShifts},
      {"declare-hidden-state", declareHiddenState, traits.takesInlinePtx},
      {"translate-inline-ptx", translateInlinePtx, !traits.takesInlinePtx},
      {"lower-clusters", lowerClusters, !traits.takesInlinePtx},
      {"map-math-calls", mapMathCalls},
      {"check-assumptions", [file](Module &module) { checkAssumptions(module, file); }},
  };
  Passes application = {
      {"apply-policy", [this, file](Module &module) { applyPolicy(module, file, decisions); }},
  };
  return joined({preparation, traits.takesInlinePtx ? Passes() : nvidiaHalves(),
                 port.passesAt(Hook::BeforePolicy), application});
}

Passes Pipeline::simplification() {
  StringRef processor = options.port.processor;
  return {
      {"drop-assumptions", [this](Module &module) { dropAssumptions(module); }},
      {"start-trace", [this](Module &module) { tracerOf(module); }, isTraced},
      {"link-exact-math", linking(isTraced ? LinkStage::BeforeProbes : LinkStage::BeforeFusion)},
      {"simplify", [this](Module &module) { optimizer.simplify(module, simplifyFlushes); },
       options.port.optimize},
      {"align-variables", optimizer.onFunctions(alignVariablesForAccesses)},
      {"finish-inline-ptx", [=](Module &module) { finishInlinePtx(module, processor); },
       !traits.takesInlinePtx},
  };
}

Passes Pipeline::fusion() {
  auto approximateAndFuse = [this](Function &function, FunctionAnalysisManager &analyses) {
    const LoopInfo &loops = analyses.getResult<LoopAnalysis>(function);
    fuse(function, expandApproximations(function, loops, decisions), decisions);
  };
  return {
      {"probe", [this](Module &module) { probe(module); }, isTraced},
      {"relax", optimizer.onFunctions(std::bind_front(&Pipeline::relax, this))},
      {"merge-symmetric-bounds", onEachFunction(mergeSymmetricBounds)},
      {"unroll-carried-products", optimizer.onFunctions(unrollCarriedProducts),
       options.port.optimize},
      {"fuse", optimizer.onFunctions(approximateAndFuse)},
      {"finish-trace", [this](Module &module) { tracerOf(module).finish(); }, isTraced},
  };
}

Passes Pipeline::mathLibrary() {
  bool optimize = options.port.optimize;
  auto selectByRange = [this](Function &function, FunctionAnalysisManager &analyses) {
    useRanges(function, analyses,
              [&](const Ranges &ranges) { port.selectByRange(function, ranges); });
  };
  auto reportUndefined = [](Module &module) {
    reportUndefinedFunctions(module, "if another file has it, use -rdc=true");
  };
  Passes linkPasses = {
      {"contract", forNvidiaBits(nvidia::contract), !traits.takesInlinePtx},
      {"fuse-summed-exponentials", optimizer.onFunctions(fuseSummedExponentials), optimize},
      {"fold-powers-of-two", onEachFunction(foldPowersOfTwo), optimize},
      {"mark-math-results", markMathResults, optimize},
      {"pair-sines-with-cosines", optimizer.onFunctions(pairSinesWithCosines), optimize},
      {"link-accurate-math", [this](Module &module) { link(module, LinkStage::AfterFusion); }},
  };
  Passes inlinePasses = {
      {"inline-accurate-math", optimizer.running(inlineLibrary)},
      {"finish-policy", finishPolicy},
      {"unroll-constant-approximations",
       forNvidiaBits(optimizer.onFunctions(nvidia::unrollConstantApproximations)), optimize},
      {"fold-as-ptxas-does", forNvidiaBits(onEachFunction(nvidia::foldAsPtxasDoes)), optimize},
      {"clamp-as-ptxas-does", forNvidiaBits(onEachFunction(nvidia::clampAsPtxasDoes)), optimize},
      {"use-ranges", optimizer.onFunctions(selectByRange), optimize},
  };
  Passes lastPasses = {
      {"unmark-math-results", removeMathResultMarkers, optimize},
      {"report-undefined-functions", reportUndefined, !options.port.relocatable},
  };
  return joined({linkPasses, port.passesAt(Hook::BeforeInlining), inlinePasses,
                 traits.takesInlinePtx ? Passes() : nvidiaModel(), lastPasses});
}

Passes Pipeline::nvidiaHalves() const {
  Policy file = options.policy;
  auto isRecent = [](const Module &module) {
    return NvidiaName::parse(sourceProcessor(module)).value_or(NvidiaName{}).number >= 90;
  };
  auto approximate = [=](Module &module) {
    nvidia::approximateHalves(module, file, isRecent(module));
  };
  auto defer = [=](Module &module) { nvidia::deferContractible(module, isRecent(module)); };
  bool ptxasFuses =
      options.port.optimize && file.has(Setting::Fmad) && !file.has(Setting::Reproducible);
  return {{"approximate-halves", forNvidiaBits(approximate)},
          {"defer-contractible", forNvidiaBits(defer), ptxasFuses}};
}

Passes Pipeline::nvidiaModel() {
  auto linkModel = [this](Module &module) {
    nvidia::callModel(module, *libraries.own);
    linking(LinkStage::AfterFusion)(module);
    finishPolicy(module);
  };
  return {
      {"canonicalize-nans", forNvidiaBits(optimizer.onFunctions(nvidia::canonicalizeNans))},
      {"keep-signs-of-double-nans", forNvidiaBits(onEachFunction(nvidia::keepSignsOfDoubleNans))},
      {"model-atomic-sums", forNvidiaBits(onEachFunction(nvidia::modelAtomicSums))},
      {"link-nvidia-model", forNvidiaBits(linkModel)},
  };
}

Passes Pipeline::passesOf(Stage stage) {
  switch (stage) {
  case Stage::Dialect:
    return dialect();
  case Stage::Policy:
    return policy();
  case Stage::Simplify:
    return simplification();
  case Stage::Fusion:
    return fusion();
  case Stage::MathLibrary:
    return mathLibrary();
  case Stage::Lowering:
    return port.passesAt(Hook::Lowering);
  case Stage::Optimization:
    return port.passesAt(Hook::Optimization);
  }
  llvm_unreachable("every stage is handled");
}

Pipeline::Pipeline(const Module &module, Port &port, const DeviceOptions &options)
    : port(port), traits(port.traits()), options(options),
      machine(createSourceMachine(module, sourceProcessor(module), options.port.optimize)),
      optimizer(*machine, options.port), collected(options.settingFlags),
      decisions(options.collectsRemarks ? collected.decisions() : Decisions()),
      isTraced(Tracer::isWanted(module)) {
  port.linkLibrary = [this](Module &lowered) {
    linkMathApi(lowered, libraries, LinkStage::AfterFusion);
    optimizer.run(lowered, inlineLibrary);
  };
}

Error Pipeline::openLibraries(const Module &module) {
  std::string own = (options.libraryFolder + "/" + traits.library + ".bc").str();
  if (Error error = openLibrary(own, module.getContext()).moveInto(libraries.own))
    return error;
  std::optional<NvidiaName> gpu = NvidiaName::parse(sourceProcessor(module));
  if (options.vendorLibrary.empty() || !gpu)
    return Error::success();
  libraries.architecture = 10 * gpu->number;
  return openLibrary(options.vendorLibrary, module.getContext()).moveInto(libraries.vendor);
}

void Pipeline::noteNvidiaBits(Module &module) {
  noteNvidiaBitsCode(module, options.policy);
  if (!hasNvidiaBitsCode(module) || traits.takesInlinePtx)
    return;
  std::string path = options.libraryFolder + "/nvidia.bc";
  if (Error error = openLibrary(path, module.getContext()).moveInto(libraries.nvidia))
    module.getContext().emitError(toString(std::move(error)));
}

void Pipeline::link(Module &module, LinkStage stage) {
  linkMathApi(module, libraries, stage);
  setUnknownDenormalMode(module);
}

NamedPass::Action Pipeline::linking(LinkStage stage) {
  return [this, stage](Module &module) {
    link(module, stage);
    optimizer.run(module, inlineLibrary);
  };
}

void Pipeline::dropAssumptions(Module &module) {
  bool optimize = options.port.optimize;
  ModulePassManager passes;
  undefined::addPassThatDropsAssumptions(
      passes, {.optimize = optimize,
               .strictOverflow = options.strictOverflow,
               .guardsEveryDivisor = !optimize && traits.optimizesDebugCode});
  optimizer.run(module, std::move(passes));
}

void Pipeline::relax(Function &function, FunctionAnalysisManager &analyses) const {
  removeRepeatedFlushes(function);
  exploitRelaxations(function, analyses, decisions);
}

/// The fast intrinsics were kept as calls to be probed, and are linked only now.
void Pipeline::probe(Module &module) {
  optimizer.runOnFunctions(module, [&](Function &function, FunctionAnalysisManager &analyses) {
    tracerOf(module).relaxAndProbe(function, [&] { relax(function, analyses); });
  });
  linking(LinkStage::BeforeFusion)(module);
}

void runPass(const NamedPass &pass, Module &module) {
  PrettyStackTraceFormat place("Running xvcc's pass %s", pass.name.str().c_str());
  NamedRegionTimer timer(pass.name, pass.name, "xvcc", "xvcc's passes", TimePassesIsEnabled);
  pass.run(module);
  verifyInTests(module);
}

void Pipeline::run(Module &module, Stage first, Stage last) {
  for (Stage stage : enum_seq_inclusive(first, last, force_iteration_on_noniterable_enum)) {
    if (hasReportedErrors(module.getContext()))
      return;
    for (const NamedPass &pass : passesOf(stage))
      if (pass.isWanted)
        runPass(pass, module);
  }
}

Expected<std::string> Pipeline::compile(Module &module, Stage first) {
  bool staysBitcode = options.port.relocatable && traits.linksBitcode;
  run(module, first, staysBitcode ? Stage::MathLibrary : Stage::Optimization);
  if (hasReportedErrors(module.getContext()))
    return "";
  verify(module);
  SmallString<0> image;
  raw_svector_ostream stream(image);
  PassGate gate = avoidSlowPasses(module);
  if (staysBitcode) {
    makeFlushingExplicit(module);
    WriteBitcodeToFile(module, stream);
  } else if (Error error = port.emit(module, stream)) {
    return error;
  }
  return std::string(image);
}

} // namespace xvcc

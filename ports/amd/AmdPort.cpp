#include "ports/amd/AmdPort.h"

#include "ports/amd/Passes.h"
#include "ports/amd/lanes/Scheduling.h"
#include "ports/common/GridConstants.h"
#include "ports/common/Optimizer.h"
#include "ports/common/SharedObject.h"
#include "ports/common/SignedZeros.h"
#include "ports/common/SmallSpaces.h"
#include "ports/common/Unsupported.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/Target/RegisterTargetPassConfigCallback.h>

using namespace llvm;

namespace xvcc {
namespace {

// With -G the IR stays as written, but registers are allocated as usual: amdgcn's unoptimised code
// needs more scratch memory than a large block gets.
// With RDNA's 16-bit registers, LLVM 22 miscompiles a 64-bit byte swap that it doesn't optimise.
// With dot products of bytes, it takes other sums of products for those.
std::unique_ptr<TargetMachine> createMachine(const PortOptions &options) {
  return createTargetMachine("amdgcn-amd-amdhsa", options.processor, "-real-true16,-dot7-insts",
                             true);
}

class AmdPort : public Port {
public:
  explicit AmdPort(const PortOptions &options)
      : options(options), machine(createMachine(options)), optimizer(*machine, options) {}

  PortTraits traits() const override { return {.library = "amd"}; }

  Passes passesAt(Hook hook) override {
    auto skipRareBranches = [this](Function &function, FunctionAnalysisManager &analyses) {
      amd::skipRareBranches(function, analyses, options.target());
    };
    switch (hook) {
    case Hook::Source:
      return {{"narrow-atomic-scopes", onEachFunction(amd::narrowAtomicScopes)}};
    case Hook::Lowering:
      return {
          {"gather-locals", onEachFunction(amd::gatherLocals)},
          {"lower-exits", amd::lowerExits},
          {"meet-for-tiles", amd::meetForTileProducts},
          {"look-after-barriers", amd::lookForFailureAfterBarriers},
          {"lower-counted-barriers", amd::lowerCountedBarriers},
          {"link-barriers", linkLibrary},
          {"schedule-lanes", [this](Module &module) { amd::scheduleLanes(module, options); }},
          {"check-stack", onEachFunction(amd::checkStackBeforeRecursion)},
          {"call-library-for-intrinsics",
           [this](Module &module) { amd::callLibraryForIntrinsics(module, options.target()); }},
          {"link-intrinsics", linkLibrary},
          {"add-transfer-kernel",
           [this](Module &module) {
             if (amd::addTransferKernel(module))
               linkLibrary(module);
           }},
          {"define-grid-constant-test", defineGridConstantTest},
          {"lower-clocks", [this](Module &module) { amd::lowerClocks(module, options.target()); }},
          {"lower-synchronization", amd::lowerSynchronization},
          {"redirect-managed-variables", amd::redirectManagedVariables},
      };
    case Hook::Optimization:
      return {
          {"retarget", [this](Module &module) { retarget(module); }},
          {"wrap-small-spaces", wrapIndicesInSmallSpaces},
          {"lower-flushing", amd::lowerFlushing},
          {"share-tiles", amd::shareTileProducts},
          {"remove-repeated-fences", onEachFunction(amd::removeRepeatedFences)},
          {"lower-tiles", [this](Module &module) { amd::lowerTileProducts(module, *machine); }},
          {"place-variables", [this](Module &module) { placeVariables(module); }},
          {"retarget-functions",
           [this](Module &module) { amd::retargetFunctions(module, options); }},
          {"optimize", optimizer.running(options.optimize ? "default<O3>" : "amdgpu-attributor")},
          {"select-saturations", optimizer.onFunctions(amd::useSaturatingHardware)},
          {"mark-atomics", onEachFunction(amd::markAtomicsOnVariables)},
          {"skip-rare-branches", optimizer.onFunctions(skipRareBranches), options.optimize},
          // The code generator merges loads only after it has chosen a loop's addresses for them.
          {"merge-accesses", optimizer.running("function(load-store-vectorizer)"),
           options.optimize},
          {"fail-at-once", amd::failAtOnce},
          {"stop-after-failure", amd::stopAfterFailure},
          {"widen-half-operations", amd::widenInexactHalfOperations},
          {"keep-loads-in-order", amd::keepLoadsInOrder},
          {"keep-differences-from-zero", amd::keepDifferencesFromZero},
          {"quiet-operands-of-extremes", onEachFunction(amd::quietOperandsOfExtremes)},
          {"keep-selected-zeros",
           onEachFunction([](Function &each) { keepSelectedZeros(each, /*always=*/true); })},
          {"remove-arithmetic-fences", amd::removeArithmeticFences},
          {"divide-long-blocks", onEachFunction(amd::divideLongBlocks)},
      };
    default:
      return {};
    }
  }

  Error emit(Module &module, raw_pwrite_stream &image) override {
    PassGate gate = amd::hurryWithHugeFunctions(module);
    RegisterTargetPassConfigCallback forPhis(amd::protectPhisFromHoisting);
    RegisterTargetPassConfigCallback forBitTests(amd::protectBitTests);
    RegisterTargetPassConfigCallback forOrs(amd::protectOrWithAllOnes);
    RegisterTargetPassConfigCallback forConstants(amd::shareConstants);
    if (Error error = amd::sizeStacks(module, *machine);
        error || hasReportedErrors(module.getContext()))
      return error;
    SmallString<0> codeObject;
    raw_svector_ostream stream(codeObject);
    if (Error error = emitSharedObject(module, *machine, {}, stream))
      return error;
    image << codeObject;
    if (options.reportResources && !hasReportedErrors(module.getContext()))
      return amd::reportResources(codeObject, options.processor);
    return Error::success();
  }

private:
  void retarget(Module &module) const {
    keepDebugInfo(module, options.debugInfo);
    // clang describes variables in NVIDIA's address spaces.
    stripNonLineTableDebugInfo(module);
    // clang laid the structs out with the host's alignment of __int128, which is twice amdgcn's.
    module.setDataLayout(machine->createDataLayout().getStringRepresentation() + "-i128:128");
    module.setModuleFlag(Module::Error, "amdhsa_code_object_version", 500);
    // LLVM would fill the block's shared memory with local arrays, and leave none for a launch.
    setLlvmOption("disable-promote-alloca-to-lds", "true");
  }

  /// The triple changes only now, since amdgcn's IR is not valid with locals in NVIDIA's space.
  void placeVariables(Module &module) const {
    module.setTargetTriple(machine->getTargetTriple());
    amd::placeVariables(module);
  }

  PortOptions options;
  std::unique_ptr<TargetMachine> machine;
  Optimizer optimizer;
};

} // namespace

std::unique_ptr<Port> createAmdPort(const PortOptions &options) {
  return std::make_unique<AmdPort>(options);
}

} // namespace xvcc

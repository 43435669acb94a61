// host-pass.so, which clang loads with -fpass-plugin for the host side of a CUDA source.
#include "compat/device/linker/HostMath.h"
#include "compat/hostpass/ConstantShadows.h"
#include "compat/hostpass/Passes.h"
#include "compat/undefined/Assumptions.h"

#include <llvm/Passes/PassBuilder.h>
#include <llvm/Plugins/PassPlugin.h>
#include <llvm/Support/CommandLine.h>

using namespace llvm;

namespace xvcc::host {
namespace {

cl::opt<bool> localTemplates("xvcc-local-template-stubs",
                             cl::desc("Give the stubs of kernel templates local linkage"));
cl::opt<bool> strictOverflow("xvcc-strict-overflow", cl::desc("As for -fstrict-overflow"));
cl::opt<std::string> moduleId("xvcc-module-id", cl::desc("The id of a relocatable module"));
cl::opt<std::string> kernelCopies("xvcc-kernel-copies", cl::desc("The list from xvcc-copies"));
cl::opt<std::string> mathLibrary("xvcc-math-library", cl::desc("The CPU's device library"));
cl::opt<std::string> openMpLibrary("xvcc-openmp-library", cl::desc("OpenMP's calls on libgomp"));

struct HostPass : PassInfoMixin<HostPass> {
  static PreservedAnalyses run(Module &module, ModuleAnalysisManager &) {
    nameStubsLikeNvcc(module, localTemplates);
    prepareRegistration(module, moduleId);
    initializeConstantShadows(module);
    redirectManagedVariables(module);
    completeThreadSanitizer(module);
    interceptCalls(module);
    Error error = defineHostMath(module, mathLibrary);
    if (!error && !kernelCopies.empty())
      error = shareCopiesByPolicy(module, kernelCopies);
    if (!error && !openMpLibrary.empty())
      error = runOpenMpOnLibgomp(module, openMpLibrary);
    if (error)
      module.getContext().emitError(toString(std::move(error)));
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

void registerPasses(PassBuilder &builder) {
  builder.registerPipelineStartEPCallback([](ModulePassManager &passes, OptimizationLevel level) {
    undefined::addPassThatDropsAssumptions(
        passes, {.optimize = level != OptimizationLevel::O0, .strictOverflow = strictOverflow});
    passes.addPass(HostPass());
  });
  undefined::guardPipeline(*builder.getPassInstrumentationCallbacks());
}

} // namespace
} // namespace xvcc::host

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "xvcc-host", XVCC_VERSION, xvcc::host::registerPasses};
}

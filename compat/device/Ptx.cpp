#include "compat/device/Ptx.h"

#include "compat/device/registers/BlockSizes.h"
#include "compat/driver/Files.h"
#include "ports/common/Unsupported.h"

#include <llvm/Support/FileUtilities.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace xvcc {

Expected<Assembly> compileAndAssemble(const Module &module, Port &port,
                                      const DeviceOptions &options, ArrayRef<std::string> ptxas,
                                      StringRef ptxFile) {
  auto assemble = [&](const Restraints &restraints, bool isTrial) -> Expected<Assembly> {
    std::unique_ptr<Module> copy = CloneModule(module);
    applyRestraints(*copy, restraints);
    if (isTrial)
      dropUnrestrained(*copy, restraints);
    SmallString<0> ptx;
    if (Error error = linkAccurateMath(*copy, port, options))
      return error;
    if (Error error = emitImage(*copy, port, options, ptx))
      return error;
    if (hasReportedErrors(module.getContext()))
      return Assembly();
    std::string file = (ptxFile + (isTrial ? ".trial.ptx" : "")).str();
    FileRemover remover(file, isTrial);
    if (Error error = driver::writeFile(file, ptx))
      return error;
    return runPtxas(ptxas, file);
  };

  Expected<Assembly> first = assemble({}, /*isTrial=*/false);
  if (!first || !options.port.optimize)
    return first;
  auto trial = [&](const Restraints &restraints) -> Expected<Usages> {
    Expected<Assembly> assembly = assemble(restraints, /*isTrial=*/true);
    if (!assembly)
      return assembly.takeError();
    return assembly->usages;
  };
  Expected<Restraints> restraints =
      chooseRestraints(module, options.port.relocatable, first->usages, trial);
  if (!restraints)
    return restraints.takeError();
  return restraints->empty() ? std::move(first) : assemble(*restraints, /*isTrial=*/false);
}

} // namespace xvcc

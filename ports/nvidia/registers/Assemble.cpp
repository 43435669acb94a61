#include "ports/nvidia/registers/Assemble.h"

#include "ports/common/Files.h"
#include "ports/common/Unsupported.h"
#include "ports/nvidia/registers/BlockSizes.h"
#include "ports/nvidia/registers/Occupancy.h"

#include <llvm/Support/FileUtilities.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace xvcc {
namespace {

bool limitsRegisters(StringRef flag) {
  return flag.starts_with('-') && (flag.contains("maxrregcount") || flag.contains("maxntid") ||
                                   flag.contains("minnctapersm"));
}

} // namespace

Expected<Assembly> compileAndAssemble(Module &module, const PortOptions &options,
                                      FinishCompile finish, ArrayRef<std::string> ptxas,
                                      StringRef ptxFile) {
  auto assembleInPlace = [&](Module &subject, bool isTrial) -> Expected<Assembly> {
    Expected<std::string> ptx = finish(subject);
    if (!ptx)
      return ptx.takeError();
    if (hasReportedErrors(module.getContext()))
      return Assembly();
    std::string file = (ptxFile + (isTrial ? ".trial.ptx" : "")).str();
    FileRemover remover(file, isTrial);
    auto assembleText = [&](StringRef text) -> Expected<Assembly> {
      if (Error error = writeFile(file, text))
        return error;
      return runPtxas(ptxas, file);
    };
    if (isTrial || !options.optimize || any_of(ptxas, limitsRegisters))
      return assembleText(*ptx);
    return assembleWithRegisterGoals(subject, options.processor, *ptx, assembleText);
  };
  if (!options.optimize)
    return assembleInPlace(module, /*isTrial=*/false);

  auto assemble = [&](const Restraints &restraints, bool isTrial) {
    std::unique_ptr<Module> copy = CloneModule(module);
    applyRestraints(*copy, restraints);
    if (isTrial)
      dropUnrestrained(*copy, restraints);
    return assembleInPlace(*copy, isTrial);
  };
  Expected<Assembly> first = assemble({}, /*isTrial=*/false);
  if (!first)
    return first;
  auto trial = [&](const Restraints &restraints) -> Expected<Usages> {
    Expected<Assembly> assembly = assemble(restraints, /*isTrial=*/true);
    if (!assembly)
      return assembly.takeError();
    return assembly->usages;
  };
  Expected<Restraints> restraints =
      chooseRestraints(module, options.relocatable, first->usages, trial);
  if (!restraints)
    return restraints.takeError();
  return restraints->empty() ? std::move(first) : assemble(*restraints, /*isTrial=*/false);
}

} // namespace xvcc

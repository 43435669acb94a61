// clang compiles OpenMP to calls of LLVM's runtime, but GCC links its own, libgomp. This gives the
// object private copies of those calls from openmp/OnLibgomp.c, so that one runtime serves both.
#include "compat/hostpass/Passes.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstrTypes.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/SourceMgr.h>

using namespace llvm;

namespace xvcc::host {
namespace {

/// As many as OnLibgomp.c passes to a region.
constexpr unsigned mostSharedVariables = 128;

Error refuse(const CallBase &call, const Twine &what) {
  // Without debug information, the first argument's location names no line.
  const DebugLoc &location = call.getDebugLoc();
  std::string line = location ? ":" + std::to_string(location.getLine()) : "";
  return createStringError(call.getModule()->getSourceFileName() + line + ": in '" +
                           demangle(call.getFunction()->getName().split('.').first) + "', " + what +
                           "; move it to a .cpp file, or use -ccbin clang++");
}

Error checkCalls(const Function &function, const Module &library) {
  for (const User *user : function.users()) {
    const auto *call = dyn_cast<CallBase>(user);
    if (call && !library.getFunction(function.getName()))
      return refuse(*call, "the OpenMP construct behind " + function.getName() +
                               " is not supported on GCC's runtime");
    if (call && function.getName() == "__kmpc_fork_call" &&
        cast<ConstantInt>(call->getArgOperand(1))->getZExtValue() > mostSharedVariables)
      return refuse(*call, "an OpenMP region uses more than " + Twine(mostSharedVariables) +
                               " variables from outside it");
  }
  return Error::success();
}

} // namespace

Error runOpenMpOnLibgomp(Module &module, StringRef libraryPath) {
  SMDiagnostic problem;
  std::unique_ptr<Module> library = parseIRFile(libraryPath, problem, module.getContext());
  if (!library)
    return createFileError(libraryPath, createStringError(problem.getMessage()));
  for (const Function &function : module)
    if (function.getName().starts_with("__kmpc_") || function.getName().starts_with("__tgt_"))
      if (Error error = checkCalls(function, *library))
        return error;

  if (NamedMDNode *flags = library->getModuleFlagsMetadata())
    flags->eraseFromParent();
  library->setTargetTriple(module.getTargetTriple());
  auto makePrivate = [](Module &linked, const StringSet<> &names) {
    for (StringRef name : names.keys())
      if (Function *function = linked.getFunction(name); function && !function->isDeclaration())
        function->setLinkage(GlobalValue::InternalLinkage);
  };
  if (Linker::linkModules(module, std::move(library), Linker::LinkOnlyNeeded, makePrivate))
    return createStringError("cannot link " + libraryPath);
  return Error::success();
}

} // namespace xvcc::host

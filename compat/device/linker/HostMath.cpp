#include "compat/device/linker/HostMath.h"

#include "compat/device/linker/DeviceLibrary.h"
#include "flags/passes/MathSeam.h"

using namespace llvm;

namespace xvcc {

Error defineHostMath(Module &module, StringRef libraryPath) {
  constexpr StringLiteral prefix = "__xvcc_host_math_";
  SmallVector<Function *> declarations;
  for (Function &function : module)
    if (function.isDeclaration() && function.getName().starts_with(prefix))
      declarations.push_back(&function);
  if (declarations.empty())
    return Error::success();

  Expected<std::unique_ptr<Module>> library = openLibrary(libraryPath, module.getContext());
  if (!library)
    return library.takeError();
  LibraryCopier copier(**library, module, answerPolicyQuery);
  for (Function *declaration : declarations) {
    StringRef name = declaration->getName().drop_front(prefix.size());
    Function *original = copier.find((mathSeamPrefix + name).str());
    if (!original)
      return createStringError("xvcc's Math API has no '" + name + "'");
    declaration->replaceAllUsesWith(
        copier.copy(*original, Policy().with(Setting::Reproducible, true)));
    declaration->eraseFromParent();
  }
  return Error::success();
}

} // namespace xvcc

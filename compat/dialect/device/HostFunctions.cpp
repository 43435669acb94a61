//   declare i32 @_Z1hv() section "xvcc.host_function.0"    define internal i32 @_Z1hv() {
//                                                            call void @llvm.trap()
#include "compat/dialect/device/HostFunctions.h"

#include "compat/dialect/device/Markers.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace xvcc::dialect {

void trapHostFunctions(Module &module) {
  StringSet<> withdrawn;
  takeMarkers(module, hostFunctionSection,
              [&](const GlobalVariable &marker) { withdrawn.insert(marker.getSection()); });
  for (Function &function : module) {
    StringRef section = function.getSection();
    if (!section.starts_with(hostFunctionSection))
      continue;
    function.setSection("");
    if (withdrawn.contains(section))
      continue;
    function.deleteBody();
    function.setComdat(nullptr);
    function.setLinkage(GlobalValue::InternalLinkage);
    IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", &function));
    builder.CreateIntrinsic(Intrinsic::trap, {});
    builder.CreateUnreachable();
  }
}

} // namespace xvcc::dialect

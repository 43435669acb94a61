//   @t = addrspace(1) externally_initialized constant i32 1      @t = addrspace(1) constant i32 1
//
//   define ptx_kernel void @k(i32 "nvvm.grid_constant" %n) {     @k(ptr byval(i32) "nvvm...."
//   %n.addr)
//     store i32 %n, ptr %n.addr
#include "compat/dialect/device/ReadOnlyData.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/NVPTXAddrSpace.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace xvcc::dialect {
namespace {

constexpr StringLiteral gridConstant = "nvvm.grid_constant";

/// The store that copies the parameter to a variable whose address is taken.
StoreInst *copyOf(Argument &parameter) {
  if (!parameter.getParent()->getAttributes().hasParamAttr(parameter.getArgNo(), gridConstant) ||
      parameter.hasByValAttr() || !parameter.hasOneUse())
    return nullptr;
  User *user = parameter.user_back();
  // A `bool` becomes a byte first.
  if (isa<ZExtInst>(user) && user->hasOneUse())
    user = user->user_back();
  auto *store = dyn_cast<StoreInst>(user);
  auto *variable = store ? dyn_cast<AllocaInst>(store->getPointerOperand()) : nullptr;
  return variable && !isAllocaPromotable(variable) ? store : nullptr;
}

void passInPlace(Function &kernel) {
  SmallVector<Type *> types;
  for (Argument &parameter : kernel.args())
    types.push_back(copyOf(parameter) ? PointerType::getUnqual(kernel.getContext())
                                      : parameter.getType());
  Function *changed = Function::Create(FunctionType::get(kernel.getReturnType(), types, false),
                                       kernel.getLinkage());
  kernel.getParent()->getFunctionList().insert(kernel.getIterator(), changed);
  changed->copyAttributesFrom(&kernel);
  changed->setComdat(kernel.getComdat());
  changed->copyMetadata(&kernel, 0);
  changed->takeName(&kernel);
  changed->splice(changed->begin(), &kernel);

  for (auto [parameter, replacement] : zip(kernel.args(), changed->args())) {
    StoreInst *store = copyOf(parameter);
    if (!store) {
      parameter.replaceAllUsesWith(&replacement);
      continue;
    }
    auto *variable = cast<AllocaInst>(store->getPointerOperand());
    AttrBuilder attributes(kernel.getContext());
    attributes.addByValAttr(variable->getAllocatedType())
        .addAlignmentAttr(kernel.getDataLayout().getABITypeAlign(variable->getAllocatedType()))
        .addAttribute(gridConstant);
    changed->setAttributes(
        changed->getAttributes().removeParamAttributes(kernel.getContext(), parameter.getArgNo()));
    replacement.addAttrs(attributes);
    store->eraseFromParent();
    if (!parameter.use_empty())
      cast<Instruction>(parameter.user_back())->eraseFromParent();
    variable->replaceAllUsesWith(&replacement);
    variable->eraseFromParent();
  }
  kernel.replaceAllUsesWith(changed);
  kernel.eraseFromParent();
}

} // namespace

void trustConstantInitializers(Module &module) {
  for (GlobalVariable &variable : module.globals())
    if (variable.isConstant() && variable.getAddressSpace() == NVPTXAS::ADDRESS_SPACE_GLOBAL &&
        !variable.hasLocalLinkage())
      variable.setExternallyInitialized(false);
}

void keepGridConstantsInPlace(Module &module) {
  for (Function &kernel : make_early_inc_range(module))
    if (any_of(kernel.args(), copyOf))
      passInPlace(kernel);
}

} // namespace xvcc::dialect

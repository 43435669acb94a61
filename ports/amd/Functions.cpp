//   define ptx_kernel void @k(ptr byref(%S) %s) "nvvm.maxntid"="128"
//   define amdgpu_kernel void @k(ptr addrspace(4) byref(%S) %s)
//   "amdgpu-flat-work-group-size"="1,128"
#include "ports/amd/Passes.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/AMDGPUAddrSpace.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

constexpr unsigned largestBlock = 1024;
constexpr unsigned simdsPerComputeUnit = 4;

/// Struct parameters stay in the kernel's argument segment, which is constant memory.
Function *readParametersInPlace(Function &kernel) {
  SmallVector<Type *> types;
  for (Argument &parameter : kernel.args())
    types.push_back(parameter.hasByRefAttr()
                        ? PointerType::get(kernel.getContext(), AMDGPUAS::CONSTANT_ADDRESS)
                        : parameter.getType());
  Function *moved = Function::Create(FunctionType::get(kernel.getReturnType(), types, false),
                                     GlobalValue::ExternalLinkage, "", kernel.getParent());
  moved->setAttributes(kernel.getAttributes());
  moved->copyMetadata(&kernel, 0);
  moved->takeName(&kernel);
  moved->splice(moved->begin(), &kernel);
  IRBuilder<> builder(&*moved->getEntryBlock().getFirstInsertionPt());
  for (auto [from, to] : zip(kernel.args(), moved->args()))
    from.replaceAllUsesWith(builder.CreateAddrSpaceCast(&to, from.getType()));
  kernel.replaceAllUsesWith(moved);
  kernel.eraseFromParent();
  return moved;
}

void applyLaunchBounds(Function &kernel, const PortOptions &options) {
  unsigned threads = std::min<unsigned>(
      kernel.getFnAttributeAsParsedInteger("nvvm.maxntid", largestBlock), largestBlock);
  kernel.addFnAttr("amdgpu-flat-work-group-size", "1," + utostr(threads));

  if (unsigned blocks = kernel.getFnAttributeAsParsedInteger("nvvm.minctasm")) {
    unsigned waves = blocks * divideCeil(threads, options.target().lanes);
    kernel.addFnAttr("amdgpu-waves-per-eu", utostr(divideCeil(waves, simdsPerComputeUnit)));
  }

  // As with ptxas, a kernel's own bounds beat -maxrregcount.
  unsigned registers = kernel.getFnAttributeAsParsedInteger(
      "nvvm.maxnreg", kernel.hasFnAttribute("nvvm.maxntid") ? 0 : options.maxRegisters);
  // LLVM doubles the number where the file also holds the matrix registers.
  bool isDoubled = options.target().registers == RegisterFile::Unified;
  if (registers != 0)
    kernel.addFnAttr("amdgpu-num-vgpr", utostr(isDoubled ? registers / 2 : registers));
}

} // namespace

void retargetFunctions(Module &module, const PortOptions &options) {
  SmallVector<Function *> functions;
  for (Function &function : module)
    if (!function.isDeclaration())
      functions.push_back(&function);

  for (Function *function : functions) {
    if (function->getCallingConv() == CallingConv::PTX_Kernel) {
      function = readParametersInPlace(*function);
      function->setCallingConv(CallingConv::AMDGPU_KERNEL);
      function->setVisibility(GlobalValue::ProtectedVisibility);
      applyLaunchBounds(*function, options);
    }
    function->addFnAttr("target-cpu", options.processor);
    function->removeFnAttr("target-features");
    function->removeFnAttr("frame-pointer");
    function->addFnAttr("uniform-work-group-size", "true");
    // Left open, as a call through a pointer leaves them, HIP would set each of these up.
    for (StringRef service :
         {"hostcall-ptr", "heap-ptr", "default-queue", "completion-action", "multigrid-sync-arg"})
      function->addFnAttr(("amdgpu-no-" + service).str());
    // Only gfx908's matrix instructions need registers of their own.
    if (options.target().registers == RegisterFile::Unified)
      function->addFnAttr("amdgpu-agpr-alloc", "0");
  }
}

} // namespace xvcc::amd

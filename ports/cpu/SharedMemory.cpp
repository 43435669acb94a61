//   @tile = addrspace(3) global [256 x float]
// becomes, in each function that uses it,
//   %tile = getelementptr i8, ptr @xvcc.cpu.block(), i64 233472
//
// Variables that no kernel uses together overlap, so all kernels touch the same few pages.
#include "ports/cpu/SharedMemory.h"

#include "ports/common/Unsupported.h"
#include "ports/cpu/Operations.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

constexpr uint64_t maxStaticSharedBytes = 48 * 1024;
constexpr Align cacheLine = Align::Constant<64>();

/// Returns the shared variables, now that only instructions use them.
SmallVector<GlobalVariable *> exposeSharedVariables(Module &module) {
  SmallVector<GlobalVariable *> variables;
  for (GlobalVariable &variable : module.globals())
    if (variable.getAddressSpace() == sharedAddressSpace)
      variables.push_back(&variable);
  convertUsersOfConstantsToInstructions(
      SmallVector<Constant *>(variables.begin(), variables.end()));
  return variables;
}

void moveTo(GlobalVariable &variable, uint64_t offset) {
  DenseMap<Function *, Value *> addresses;
  for (Use &use : make_early_inc_range(variable.uses())) {
    Function *function = cast<Instruction>(use.getUser())->getFunction();
    Value *&address = addresses[function];
    if (!address) {
      IRBuilder<> builder(&function->getEntryBlock(), function->getEntryBlock().begin());
      address = builder.CreateAddrSpaceCast(
          builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), create(builder, Operation::Block),
                                             offset),
          variable.getType());
    }
    use.set(address);
  }
  variable.eraseFromParent();
}

bool isSharedPointer(const Value *value) {
  return value->getType()->isPointerTy() &&
         value->getType()->getPointerAddressSpace() == sharedAddressSpace;
}

} // namespace

void placeSharedMemory(Module &module, MutableArrayRef<Kernel> kernels, uint64_t gap) {
  DenseMap<Function *, SmallVector<Kernel *, 1>> callers;
  for (Kernel &kernel : kernels)
    for (Function *function : reachableFrom(*kernel.runThread))
      callers[function].push_back(&kernel);

  DenseMap<Kernel *, uint64_t> ends;
  for (GlobalVariable *variable : exposeSharedVariables(module)) {
    if (variable->isDeclaration()) {
      moveTo(*variable, dynamicSharedOffset);
      continue;
    }
    SmallSetVector<Kernel *, 4> owners;
    for (User *user : variable->users())
      owners.insert_range(callers.lookup(cast<Instruction>(user)->getFunction()));
    uint64_t offset = staticSharedOffset;
    for (Kernel *kernel : owners)
      offset = std::max(offset, ends.lookup(kernel));
    uint64_t size = module.getDataLayout().getTypeAllocSize(variable->getValueType());
    Align alignment = variable->getAlign().valueOrOne();
    offset =
        alignTo(offset, size >= cacheLine.value() ? std::max(alignment, cacheLine) : alignment);
    for (Kernel *kernel : owners) {
      ends[kernel] = offset + size + gap;
      kernel->staticSharedBytes += size;
    }
    moveTo(*variable, offset);
  }

  for (Kernel &kernel : kernels)
    if (kernel.staticSharedBytes > maxStaticSharedBytes || ends.lookup(&kernel) > sharedEnd)
      reportUnsupported(*kernel.runThread, "the kernel has " + Twine(kernel.staticSharedBytes) +
                                               " bytes of static shared memory, and the limit is " +
                                               Twine(maxStaticSharedBytes) +
                                               "; use dynamic shared memory");
}

void makeSharedAddressesRelative(Module &module) {
  exposeSharedVariables(module);
  for (Function &function : make_early_inc_range(module))
    for (Instruction &instruction : make_early_inc_range(instructions(function))) {
      IRBuilder<> builder(&instruction);
      Value *replacement = nullptr;
      if (isa<PtrToIntInst>(instruction) && isSharedPointer(instruction.getOperand(0))) {
        Value *generic = builder.CreateAddrSpaceCast(instruction.getOperand(0), builder.getPtrTy());
        Value *offset =
            builder.CreatePtrDiff(builder.getInt8Ty(), generic, create(builder, Operation::Block));
        replacement = builder.CreateZExtOrTrunc(offset, instruction.getType());
      } else if (isa<IntToPtrInst>(instruction) && isSharedPointer(&instruction)) {
        Value *offset = builder.CreateZExtOrTrunc(instruction.getOperand(0), builder.getInt64Ty());
        replacement = builder.CreateAddrSpaceCast(
            builder.CreatePtrAdd(create(builder, Operation::Block), offset), instruction.getType());
      } else {
        continue;
      }
      instruction.replaceAllUsesWith(replacement);
      instruction.eraseFromParent();
    }
}

} // namespace xvcc::cpu

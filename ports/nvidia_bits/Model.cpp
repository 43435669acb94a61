// Before:  %y = call float @llvm.nvvm.ex2.approx.ftz.f32(float %x)
// After:   %y = call float @__xvcc_nvidia.ex2.approx.ftz.f32(float %x)
#include "flags/passes/Operation.h"
#include "ports/nvidia_bits/Instructions.h"
#include "ports/nvidia_bits/Passes.h"
#include "ports/nvidia_bits/Symbols.h"

#include <llvm/IR/InstIterator.h>

using namespace llvm;

void xvcc::nvidia::callModel(Module &module, const Module &library) {
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (std::string name = instructionOf(instruction); !name.empty())
        // The port reports any other.
        if (const Function *model = library.getFunction(XVCC_NVIDIA_PREFIX + name)) {
          auto &call = cast<CallInst>(instruction);
          if (model->getFunctionType() == call.getFunctionType())
            call.setCalledFunction(declarePure(module, model->getName(), call.getFunctionType()));
        }
}

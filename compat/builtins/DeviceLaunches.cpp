// Before:  %arguments = cudaGetParameterBuffer(64, size)
//          cudaLaunchDevice(kernel, %arguments, grid, block, shared, stream)
// After:   %arguments = alloca [size x i8]
//          %buffer = __cudaCDP2GetParameterBufferV2(kernel, grid, block, shared)
//          if (%buffer) { memcpy(%buffer, %arguments, size); __cudaCDP2LaunchDeviceV2(...) }
#include "compat/builtins/DeviceLaunches.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace xvcc {
namespace {

enum LaunchOperand { Kernel, Arguments, Grid, Block, SharedBytes, Stream };

/// Whether it calls one of the toolkit's wrappers, which are static and so have mangled names.
bool callsWrapper(const Value *value, StringRef prefix) {
  const auto *call = dyn_cast<CallInst>(value);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && callee->getName().starts_with(prefix);
}

bool isWrittenByClang(const Instruction &launch) {
  return callsWrapper(&launch, "_ZL16cudaLaunchDevice") && launch.use_empty() &&
         callsWrapper(launch.getOperand(Arguments), "_ZL22cudaGetParameterBuffer") &&
         isa<ConstantInt>(cast<CallInst>(launch.getOperand(Arguments))->getArgOperand(1));
}

void modernize(CallInst &launch, StringRef launcher) {
  Module &module = *launch.getModule();
  auto *oldBuffer = cast<CallInst>(launch.getArgOperand(Arguments));
  uint64_t size = cast<ConstantInt>(oldBuffer->getArgOperand(1))->getZExtValue();
  constexpr Align alignment = Align::Constant<16>();
  IRBuilder<> builder(&launch.getFunction()->front().front());
  AllocaInst *arguments = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), size));
  arguments->setAlignment(Align(64));
  oldBuffer->replaceAllUsesWith(arguments);
  oldBuffer->eraseFromParent();

  auto call = [&](StringRef name, Type *result, ArrayRef<Value *> operands,
                  ArrayRef<AttributeSet> parameters) {
    auto attributes = AttributeList::get(module.getContext(), {}, {}, parameters);
    auto *type =
        FunctionType::get(result, map_to_vector(operands, std::mem_fn(&Value::getType)), false);
    CallInst *made =
        builder.CreateCall(module.getOrInsertFunction(name, type, attributes), operands);
    made->setAttributes(attributes);
    return made;
  };
  builder.SetInsertPoint(&launch);
  AttributeSet byValue = launch.getParamAttributes(Grid);
  Value *buffer = call("__cudaCDP2GetParameterBufferV2", builder.getPtrTy(),
                       {launch.getArgOperand(Kernel), launch.getArgOperand(Grid),
                        launch.getArgOperand(Block), launch.getArgOperand(SharedBytes)},
                       {{}, byValue, byValue});
  builder.SetInsertPoint(
      SplitBlockAndInsertIfThen(builder.CreateIsNotNull(buffer), launch.getIterator(), false));
  builder.CreateMemCpy(buffer, alignment, arguments, alignment, size);
  call(launcher, builder.getInt32Ty(), {buffer, launch.getArgOperand(Stream)}, {});
  launch.eraseFromParent();
}

} // namespace

void modernizeDeviceLaunches(Module &module) {
  // The toolkit's wrapper calls this one under --default-stream per-thread.
  StringRef launcher = module.getFunction("__cudaCDP2LaunchDevice_ptsz")
                           ? "__cudaCDP2LaunchDeviceV2_ptsz"
                           : "__cudaCDP2LaunchDeviceV2";
  SmallVector<CallInst *> launches;
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (isWrittenByClang(instruction))
        launches.push_back(cast<CallInst>(&instruction));
  for (CallInst *launch : launches)
    modernize(*launch, launcher);
}

} // namespace xvcc

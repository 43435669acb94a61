#include "ports/cpu/Operations.h"

#include "ports/threads/WaitingLoops.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace xvcc::cpu {
namespace {

constexpr StringLiteral prefix = "xvcc.cpu.";

struct Description {
  StringLiteral name;
  /// The result, then the parameters: void, pointer, word of 32 bits or long of 64. A digit
  /// is a vector of that many words.
  StringLiteral signature;
  size_t serviceOffset;
};

constexpr Description descriptions[] = {
    {"block", "p", offsetof(Services, block)},
    {"barrier", "wwwww", offsetof(Services, barrier)},
    {"warp", "wwwlw", offsetof(Services, warp)},
    {"combineWarp", "vwwppp", offsetof(Services, combineWarp)},
    {"yield", "v", offsetof(Services, yield)},
    {"exitThread", "v", offsetof(Services, exitThread)},
    {"trap", "v", offsetof(Services, trap)},
    {"failAssertion", "vppwpl", offsetof(Services, failAssertion)},
    {"print", "wpp", offsetof(Services, print)},
    {"allocate", "pl", offsetof(Services, allocate)},
    {"release", "vp", offsetof(Services, release)},
    {"nanoseconds", "l", offsetof(Services, nanoseconds)},
    {"thread", "ww", 0},
    {"pause", "v", 0},
    {"tiles", "4w224", 0},
};

const Description &describe(Operation operation) {
  return descriptions[static_cast<int>(operation)];
}

FunctionType *typeOf(LLVMContext &context, StringRef signature) {
  SmallVector<Type *> types;
  for (char letter : signature)
    types.push_back(isdigit(letter) ? FixedVectorType::get(Type::getInt32Ty(context), letter - '0')
                    : letter == 'v' ? Type::getVoidTy(context)
                    : letter == 'p' ? static_cast<Type *>(PointerType::getUnqual(context))
                                    : Type::getIntNTy(context, letter == 'w' ? 32 : 64));
  return FunctionType::get(types.front(), ArrayRef(types).drop_front(), false);
}

} // namespace

Function *declare(Module &module, Operation operation) {
  LLVMContext &context = module.getContext();
  std::string name = (prefix + describe(operation).name).str();
  if (Function *known = module.getFunction(name))
    return known;
  Function *function = Function::Create(typeOf(context, describe(operation).signature),
                                        Function::ExternalLinkage, name, module);
  function->setDoesNotThrow();
  function->addFnAttr(Attribute::NoCallback);
  if (operation == Operation::Block || operation == Operation::Thread) {
    function->setDoesNotAccessMemory();
    function->setSpeculatable();
    function->setWillReturn();
    function->addRetAttr(Attribute::NoUndef);
  }
  if (operation == Operation::Block) {
    function->addRetAttr(Attribute::getWithDereferenceableBytes(context, sharedEnd));
    function->addRetAttr(Attribute::getWithAlignment(context, Align(sharedPadding)));
  }
  if (operation == Operation::Thread)
    function->addRangeRetAttr(ConstantRange(APInt(32, 0), APInt(32, 1024)));
  if (operation == Operation::Yield)
    function->addFnAttr(sleepAttribute);
  if (is_contained({Operation::Barrier, Operation::Warp, Operation::Tiles}, operation))
    function->setConvergent();
  if (operation == Operation::Tiles) {
    function->setOnlyAccessesInaccessibleMemory();
    function->addFnAttr(Attribute::NoMerge);
  }
  if (is_contained({Operation::ExitThread, Operation::Trap, Operation::FailAssertion}, operation))
    function->setDoesNotReturn();
  if (is_contained({Operation::Trap, Operation::FailAssertion}, operation))
    function->addFnAttr(Attribute::Cold);
  return function;
}

CallInst *create(IRBuilderBase &builder, Operation operation, ArrayRef<Value *> arguments) {
  return builder.CreateCall(declare(*builder.GetInsertBlock()->getModule(), operation), arguments);
}

std::optional<Operation> operationOf(const Value *value) {
  const auto *call = dyn_cast<CallInst>(value);
  StringRef name = call && call->getCalledFunction() ? call->getCalledFunction()->getName() : "";
  if (!name.consume_front(prefix))
    return std::nullopt;
  const auto *found =
      find_if(descriptions, [&](const Description &entry) { return entry.name == name; });
  return static_cast<Operation>(found - descriptions);
}

size_t serviceOffset(Operation operation) { return describe(operation).serviceOffset; }

unsigned selectorOf(const Value *call) {
  return cast<ConstantInt>(cast<CallInst>(call)->getArgOperand(0))->getZExtValue();
}

bool isActiveMask(const Value *value) {
  return operationOf(value) == Operation::Warp &&
         static_cast<WarpOperation>(selectorOf(value)) == WarpOperation::ActiveMask;
}

bool isCollective(const Value *value) {
  std::optional<Operation> operation = operationOf(value);
  return operation == Operation::Barrier || operation == Operation::Warp ||
         operation == Operation::Tiles || operation == Operation::ExitThread;
}

bool endsTurn(const Value *value) {
  return operationOf(value) == Operation::Barrier || operationOf(value) == Operation::Pause;
}

LoadInst *loadBlockField(IRBuilderBase &builder, size_t offset, Type *type) {
  LoadInst *load =
      builder.CreateLoad(type, builder.CreateConstInBoundsGEP1_64(
                                   builder.getInt8Ty(), create(builder, Operation::Block), offset));
  load->setMetadata(LLVMContext::MD_invariant_load, MDNode::get(builder.getContext(), {}));
  load->setMetadata(LLVMContext::MD_noundef, MDNode::get(builder.getContext(), {}));
  return load;
}

Value *threadFieldAddress(IRBuilderBase &builder, unsigned axis) {
  return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), create(builder, Operation::Block),
                                            offsetof(Block, thread) + axis * sizeof(uint32_t));
}

bool isShared(const Value *pointer) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(pointer, objects);
  return all_of(objects,
                [](const Value *object) { return operationOf(object) == Operation::Block; });
}

} // namespace xvcc::cpu

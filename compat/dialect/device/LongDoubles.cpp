//   %x = load fp128, ptr %p              %x = load fp128, ptr %p
//   %y = fmul fp128 %x, 3.0              %y = fmul double decode(%x), 3.0
//   %z = fadd fp128 %y, 1.0              %z = fadd double %y, 1.0
//   store fp128 %z, ptr %p               store fp128 encode(%z), ptr %p
#include "compat/dialect/device/LongDoubles.h"

#include "compat/dialect/device/ExtendedFormat.h"

#include <llvm/IR/ConstantFold.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/NoFolder.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace xvcc::dialect {
namespace {

bool involves(const Instruction &instruction, Type::TypeID kind) {
  auto isOfKind = [&](const Value *value) {
    return value->getType()->getScalarType()->getTypeID() == kind;
  };
  return isOfKind(&instruction) || any_of(instruction.operand_values(), isOfKind);
}

bool isLongDouble(const Value *value) { return value->getType()->isFP128Ty(); }

void refuse(const Instruction &instruction, const Twine &what) {
  instruction.getContext().diagnose(DiagnosticInfoUnsupported(
      *instruction.getFunction(), what + " is not supported in device code",
      instruction.getDebugLoc()));
}

/// printf gets a `double`.
void narrowPrintedValues(AllocaInst &arguments) {
  auto *type = dyn_cast<StructType>(arguments.getAllocatedType());
  Type *wide = Type::getFP128Ty(arguments.getContext());
  if (!type || !type->hasName() || !type->getName().starts_with("printf_args") ||
      !is_contained(type->elements(), wide))
    return;
  Type *narrow = Type::getDoubleTy(arguments.getContext());
  SmallVector<Type *> fields(type->elements());
  replace(fields, wide, narrow);
  arguments.setAllocatedType(StructType::get(arguments.getContext(), fields));
  for (User *user : arguments.users()) {
    auto *field = dyn_cast<GetElementPtrInst>(user);
    if (!field)
      continue;
    field->setSourceElementType(arguments.getAllocatedType());
    auto *store = cast<StoreInst>(field->user_back());
    if (!isLongDouble(store->getValueOperand()))
      continue;
    field->setResultElementType(narrow);
    store->setOperand(0,
                      IRBuilder<NoFolder>(store).CreateFPTrunc(store->getValueOperand(), narrow));
    store->setAlignment(Align(sizeof(double)));
  }
}

/// A variable in a register needs no encoding.
void prepareVariables(Function &function) {
  SmallVector<AllocaInst *> scalars;
  for (Instruction &instruction : function.getEntryBlock())
    if (auto *variable = dyn_cast<AllocaInst>(&instruction)) {
      narrowPrintedValues(*variable);
      if (variable->getAllocatedType()->isFP128Ty() && isAllocaPromotable(variable))
        scalars.push_back(variable);
    }
  DominatorTree dominators(function);
  PromoteMemToReg(scalars, dominators);
}

class Lowering {
public:
  explicit Lowering(LLVMContext &context) : builder(context) {}

  void run(Function &function) {
    for (Instruction *instruction : to_vector(make_pointer_range(instructions(function))))
      if (isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, SelectInst, PHINode, IntrinsicInst>(
              instruction) &&
          involves(*instruction, Type::FP128TyID))
        lower(*instruction);
      else
        for (Use &operand : instruction->operands())
          if (auto *constant = dyn_cast<Constant>(operand))
            operand.set(withExtendedFormat(constant, constant->getType()));

    for (auto [wide, narrow] : phis) {
      for (BasicBlock *block : wide->blocks()) {
        builder.SetInsertPoint(block->getTerminator());
        narrow->addIncoming(narrow->getBasicBlockIndex(block) >= 0
                                ? narrow->getIncomingValueForBlock(block)
                                : asDouble(wide->getIncomingValueForBlock(block)),
                            block);
      }
      wide->eraseFromParent();
    }
    auto unused = to_vector_of<WeakTrackingVH>(make_first_range(doubles));
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
  }

private:
  Value *asDouble(Value *value) {
    if (!isLongDouble(value))
      return value;
    if (auto *constant = dyn_cast<Constant>(value))
      return ConstantFoldCastInstruction(Instruction::FPTrunc, constant, builder.getDoubleTy());
    Value *known = doubles.lookup(value);
    return known ? known : decodeExtended(builder, value);
  }

  Value *computeInDouble(Instruction &operation) {
    Type *type = isLongDouble(&operation) ? builder.getDoubleTy() : operation.getType();
    if (auto *phi = dyn_cast<PHINode>(&operation))
      return phis.emplace_back(phi, builder.CreatePHI(type, phi->getNumIncomingValues())).second;
    SmallVector<Value *> operands;
    for (Value *operand : operation.operand_values())
      operands.push_back(asDouble(operand));
    if (auto *call = dyn_cast<IntrinsicInst>(&operation))
      return builder.CreateIntrinsic(type, call->getIntrinsicID(), ArrayRef(operands).drop_back());
    if (isa<FPExtInst, FPTruncInst>(operation))
      return builder.CreateFPCast(operands[0], type);
    // That is how clang reads the sign.
    if (isa<BitCastInst>(operation))
      return builder.CreateSExt(builder.CreateBitCast(operands[0], builder.getInt64Ty()), type);
    Instruction *copy = operation.clone();
    copy->mutateType(type);
    for (auto [operand, narrow] : zip(copy->operands(), operands))
      operand.set(narrow);
    return builder.Insert(copy);
  }

  void lower(Instruction &operation) {
    auto isCompound = [](const Value *value) {
      return value->getType()->isVectorTy() || value->getType()->isStructTy();
    };
    if (isCompound(&operation) || any_of(operation.operand_values(), isCompound) ||
        (isa<BitCastInst>(operation) && isLongDouble(&operation)))
      return refuse(operation, "this operation on 'long double'");
    builder.SetInsertPoint(&operation);
    Value *result = computeInDouble(operation);
    if (isLongDouble(&operation)) {
      if (isa<PHINode>(operation))
        builder.SetInsertPoint(operation.getParent()->getFirstInsertionPt());
      Value *encoded = encodeExtended(builder, result);
      doubles[encoded] = result;
      result = encoded;
    }
    operation.replaceAllUsesWith(result);
    if (!isa<PHINode>(operation))
      operation.eraseFromParent();
  }

  /// A folded encoding would pass for a constant that still needs one.
  IRBuilder<NoFolder> builder;
  /// What each encoding was made from.
  MapVector<Value *, Value *> doubles;
  SmallVector<std::pair<PHINode *, PHINode *>> phis;
};

} // namespace

void lowerLongDoubles(Module &module) {
  // NVPTX can't print an fp128 in an array or a struct.
  for (GlobalVariable &variable : module.globals())
    if (variable.hasInitializer())
      variable.replaceInitializer(withExtendedFormat(
          variable.getInitializer(), withIntegersForExtended(variable.getValueType())));
  for (Function &function : module) {
    auto findUse = [&](Type::TypeID kind) {
      auto all = instructions(function);
      auto found = find_if(all, [&](const Instruction &each) { return involves(each, kind); });
      return found == all.end() ? nullptr : &*found;
    };
    if (const Instruction *use = findUse(Type::X86_FP80TyID))
      refuse(*use, "'__float128'");
    if (!findUse(Type::FP128TyID))
      continue;
    prepareVariables(function);
    Lowering(module.getContext()).run(function);
  }
}

} // namespace xvcc::dialect

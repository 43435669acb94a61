#include "flags/passes/Operation.h"

#include "flags/passes/WrittenPolicy.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace xvcc {
namespace {

constexpr StringLiteral modulePolicyFlag = "xvcc.policy";
constexpr StringLiteral reproducibleFlag = "xvcc.reproducible";
constexpr StringLiteral nvidiaBitsFlag = "xvcc.nvidia_bits";
constexpr StringLiteral opcodeAttribute = "xvcc-opcode";
constexpr StringLiteral policyAttribute = "xvcc-policy";
constexpr StringLiteral predicateAttribute = "xvcc-predicate";

struct OpcodeInfo {
  StringLiteral name;
  unsigned instruction = 0;
  Intrinsic::ID intrinsic = Intrinsic::not_intrinsic;
};

// In the order of Opcode.
constexpr OpcodeInfo opcodes[] = {
    {"addition", Instruction::FAdd},
    {"subtraction", Instruction::FSub},
    {"multiplication", Instruction::FMul},
    {"division", Instruction::FDiv},
    {"fma", Instruction::Call, Intrinsic::fma},
    {"sqrt", Instruction::Call, Intrinsic::sqrt},
    {"minimum", Instruction::Call, Intrinsic::minimumnum},
    {"maximum", Instruction::Call, Intrinsic::maximumnum},
    {"floor", Instruction::Call, Intrinsic::floor},
    {"ceiling", Instruction::Call, Intrinsic::ceil},
    {"comparison", Instruction::FCmp},
    {"widening", Instruction::FPExt},
    {"narrowing", Instruction::FPTrunc},
    {"fdividef"},
    {"flush"},
};

const OpcodeInfo &infoOf(Opcode opcode) { return opcodes[static_cast<size_t>(opcode)]; }

bool isFloatOrDouble(const Type *type) { return type->isFloatTy() || type->isDoubleTy(); }

/// `policy` without the settings that can't affect `operation`.
Policy relevantPart(const Operation &operation, Policy policy) {
  using enum Setting;
  uint32_t bits = policy.relaxations().bits();
  auto keep = [&](std::initializer_list<Setting> kept) { bits |= policy.only(kept).bits(); };
  bool isFloat = operation.involvesFloat();
  if (isFloat)
    keep({Ftz, Reproducible});
  switch (operation.opcode) {
  case Opcode::Divide:
    if (isFloat && !policy.has(PrecDiv))
      keep({PrecDiv, PrecSqrt, Intrinsics, NvidiaBits});
    [[fallthrough]];
  case Opcode::Add:
  case Opcode::Subtract:
  case Opcode::Multiply:
    keep({Fmad, Reproducible});
    break;
  case Opcode::FastDivide:
    keep({Fmad, Reproducible, NvidiaBits});
    break;
  case Opcode::SquareRoot:
    if (isFloat && !policy.has(PrecSqrt))
      keep({PrecSqrt, NvidiaBits});
    break;
  default:
    break;
  }
  return Policy::fromBits(bits);
}

Type *resultType(const Operation &operation) {
  LLVMContext &context = operation.operands[0]->getContext();
  switch (operation.opcode) {
  case Opcode::Compare:
    return Type::getInt1Ty(context);
  case Opcode::Widen:
    return Type::getDoubleTy(context);
  case Opcode::Narrow:
    return Type::getFloatTy(context);
  default:
    return operation.operands[0]->getType();
  }
}

const Function *taggedCallee(const Instruction *instruction) {
  const auto *call = dyn_cast_if_present<CallInst>(instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee && callee->hasFnAttribute(opcodeAttribute) ? callee : nullptr;
}

std::optional<Opcode> plainOpcode(const Instruction &instruction) {
  Intrinsic::ID id = Intrinsic::not_intrinsic;
  if (const auto *call = dyn_cast<CallInst>(&instruction))
    id = call->getIntrinsicID();
  // The optimiser makes these of selects, and they differ only for signalling NaNs and zeros.
  if (id == Intrinsic::minnum || id == Intrinsic::maxnum)
    return id == Intrinsic::minnum ? Opcode::Minimum : Opcode::Maximum;
  for (auto [index, info] : enumerate(opcodes))
    if (info.instruction == instruction.getOpcode() && info.intrinsic == id)
      return static_cast<Opcode>(index);
  return std::nullopt;
}

} // namespace

StringRef describe(Opcode opcode) { return infoOf(opcode).name; }

bool Operation::isTagged() const { return taggedCallee(instruction) != nullptr; }

bool Operation::involvesFloat() const {
  return opcode == Opcode::Narrow || operands[0]->getType()->isFloatTy();
}

bool Operation::dependsOnDenormals() const {
  auto isNormal = [](Value *value) {
    auto *constant = dyn_cast<ConstantFP>(value);
    return constant && !constant->isZero() && !constant->getValue().isDenormal();
  };
  if (opcode != Opcode::Compare)
    return involvesFloat();
  return involvesFloat() && predicate != CmpInst::FCMP_UNO && predicate != CmpInst::FCMP_ORD &&
         none_of(operands, isNormal);
}

bool Operation::canBePlain(Policy modulePolicy) const {
  if (infoOf(opcode).instruction == 0)
    return false;
  // In any denormal mode the optimiser drops the flush of x·1, and moves a comparison to the
  // integer or the double that its operand was made of.
  if (flushes() && dependsOnDenormals() &&
      (policy.has(Setting::Reproducible) || opcode == Opcode::Compare))
    return false;
  return relevantPart(*this, policy) == relevantPart(*this, modulePolicy);
}

Value *Operation::createPlain(IRBuilderBase &builder) const {
  const OpcodeInfo &info = infoOf(opcode);
  if (info.instruction == Instruction::Call)
    return builder.CreateIntrinsic(resultType(*this), info.intrinsic, operands);
  // Not folded: the builder's folder knows nothing of flushing.
  if (opcode == Opcode::Compare)
    return builder.Insert(new FCmpInst(predicate, operands[0], operands[1]));
  if (Instruction::isCast(info.instruction))
    return builder.Insert(CastInst::Create(static_cast<Instruction::CastOps>(info.instruction),
                                           operands[0], resultType(*this)));
  return builder.Insert(BinaryOperator::Create(
      static_cast<Instruction::BinaryOps>(info.instruction), operands[0], operands[1]));
}

Value *Operation::createTagged(IRBuilderBase &builder) const {
  std::string bits = std::to_string(relevantPart(*this, policy).bits());
  Type *type = operands[0]->getType();
  std::string name = ("xvcc." + describe(opcode) + (type->isFloatTy() ? ".f32." : ".f64.")).str();
  if (opcode == Opcode::Compare)
    name += (CmpInst::getPredicateName(predicate) + ".").str();
  SmallVector<Type *, 3> parameters(operands.size(), type);
  Function *callee = declarePure(*builder.GetInsertBlock()->getModule(), name + bits,
                                 FunctionType::get(resultType(*this), parameters, false));
  if (!callee->hasFnAttribute(opcodeAttribute)) {
    callee->addFnAttr(opcodeAttribute, std::to_string(static_cast<int>(opcode)));
    callee->addFnAttr(policyAttribute, bits);
    callee->addFnAttr(predicateAttribute, std::to_string(predicate));
  }
  return builder.CreateCall(callee, operands);
}

Value *Operation::create(IRBuilderBase &builder) const {
  return canBePlain(modulePolicy(*builder.GetInsertBlock()->getModule())) ? createPlain(builder)
                                                                          : createTagged(builder);
}

void Operation::replaceWith(Value *value) const {
  instruction->replaceAllUsesWith(value);
  instruction->eraseFromParent();
}

Policy modulePolicy(const Module &module) {
  auto *bits = mdconst::extract_or_null<ConstantInt>(module.getModuleFlag(modulePolicyFlag));
  return bits ? Policy::fromBits(bits->getZExtValue()) : Policy();
}

void setModulePolicy(Module &module, Policy filePolicy) {
  Policy plain = filePolicy.effective().only({Setting::Ftz, Setting::Fmad, Setting::Reproducible});
  module.setModuleFlag(Module::Error, modulePolicyFlag, plain.bits());
}

bool hasReproducibleCode(const Module &module) {
  return module.getModuleFlag(reproducibleFlag) != nullptr;
}

void noteReproducibleCode(Module &module) {
  module.setModuleFlag(Module::Max, reproducibleFlag, 1);
}

bool hasNvidiaBitsCode(const Module &module) {
  return module.getModuleFlag(nvidiaBitsFlag) != nullptr;
}

void noteNvidiaBitsCode(Module &module, Policy filePolicy) {
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (writtenPolicy(instruction, filePolicy).has(Setting::NvidiaBits))
        return module.setModuleFlag(Module::Max, nvidiaBitsFlag, 1);
}

std::optional<Operation> matchOperation(Value *value) {
  auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || instruction->getNumOperands() == 0 ||
      !isFloatOrDouble(instruction->getOperand(0)->getType()))
    return std::nullopt;

  Operation operation{};
  operation.instruction = instruction;
  auto *call = dyn_cast<CallInst>(instruction);
  append_range(operation.operands, call ? call->args() : instruction->operands());
  if (const Function *callee = taggedCallee(instruction)) {
    auto number = [&](StringRef name) { return callee->getFnAttributeAsParsedInteger(name); };
    operation.opcode = static_cast<Opcode>(number(opcodeAttribute));
    operation.policy = Policy::fromBits(number(policyAttribute));
    operation.predicate = static_cast<CmpInst::Predicate>(number(predicateAttribute));
    return operation;
  }

  std::optional<Opcode> opcode = plainOpcode(*instruction);
  if (!opcode)
    return std::nullopt;
  operation.opcode = *opcode;
  operation.policy = modulePolicy(*instruction->getModule());
  if (auto *compare = dyn_cast<FCmpInst>(instruction))
    operation.predicate = compare->getPredicate();
  if (instruction->getType() != resultType(operation))
    return std::nullopt;
  return operation;
}

void forEachOperation(Function &function, function_ref<void(const Operation &)> visit) {
  SmallVector<WeakVH> candidates;
  for (Instruction &instruction : instructions(function))
    if (instruction.getNumOperands() != 0 && isFloatOrDouble(instruction.getOperand(0)->getType()))
      candidates.emplace_back(&instruction);
  for (WeakVH &candidate : candidates)
    if (std::optional<Operation> operation = candidate ? matchOperation(candidate) : std::nullopt)
      visit(*operation);
}

Function *declarePure(Module &module, const Twine &name, FunctionType *type) {
  if (Function *declared = module.getFunction(name.str()))
    return declared;
  Function *function = Function::Create(type, GlobalValue::ExternalLinkage, name, module);
  function->setDoesNotAccessMemory();
  for (Attribute::AttrKind kind : {Attribute::NoUnwind, Attribute::WillReturn, Attribute::NoSync,
                                   Attribute::NoCallback, Attribute::Speculatable})
    function->addFnAttr(kind);
  return function;
}

void removeMarker(Function &marker) {
  for (User *call : make_early_inc_range(marker.users())) {
    call->replaceAllUsesWith(call->getOperand(0));
    cast<Instruction>(call)->eraseFromParent();
  }
  marker.eraseFromParent();
}

} // namespace xvcc

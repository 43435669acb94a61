#include "compat/ptx/Emitter.h"

#include "compat/ptx/Instructions.h"
#include "flags/passes/MathSeam.h"
#include "flags/passes/Operation.h"
#include "flags/passes/WrittenPolicy.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace xvcc::ptx {

Emitter::Emitter(AsmContext &context, const Statement &statement)
    : ir(context.builder), isVolatile(context.isVolatile), context(context), statement(statement) {
  SplitString(statement.text, modifiers, ". \t\r\n");
  opcode = modifiers.front();
  modifiers.erase(modifiers.begin());
}

void Emitter::finish() {
  if (!modifiers.empty())
    failAsUntranslatable();
  if (operandsUsed < operandCount())
    failAsMalformed("has too many operands");
}

void Emitter::fail(const Twine &message) {
  if (context.error.empty())
    context.error = message.str();
}

void Emitter::failAsMalformed(const Twine &reason) {
  fail("malformed PTX: '" + statement.text + "' " + reason);
}

void Emitter::failAsUntranslatable() {
  fail("PTX instruction '" + statement.text + "' has no translation");
}

bool Emitter::take(StringRef modifier) { return !takeAny(modifier).empty(); }

StringRef Emitter::takeAny(StringRef choices) {
  auto *found = find_if(
      modifiers, [&](StringRef modifier) { return is_contained(split(choices, ' '), modifier); });
  if (found == modifiers.end())
    return "";
  StringRef modifier = *found;
  modifiers.erase(found);
  return modifier;
}

StringRef Emitter::takeOne(StringRef choices) {
  StringRef modifier = takeAny(choices);
  if (!modifier.empty())
    return modifier;
  failAsUntranslatable();
  return choices.split(' ').first;
}

void Emitter::dropHints(StringRef prefix) {
  erase_if(modifiers, [&](StringRef modifier) { return modifier.starts_with(prefix); });
}

bool Emitter::hasRealType() const {
  return any_of(modifiers,
                [](StringRef modifier) { return Type::named(modifier).value_or(pred).isReal(); });
}

const Operand &Emitter::operand(size_t position) {
  static const Operand missing;
  operandsUsed = std::max(operandsUsed, position + 1);
  if (position < operandCount())
    return statement.operands[position];
  failAsMalformed("has too few operands");
  return missing;
}

ArrayRef<Operand> Emitter::elements(size_t position, unsigned count) {
  const Operand &whole = operand(position);
  ArrayRef<Operand> parts =
      whole.kind == Operand::Kind::Vector ? ArrayRef(whole.elements) : ArrayRef(whole);
  if (parts.size() == count)
    return parts;
  failAsMalformed("needs a vector of " + Twine(count));
  return {};
}

Value *Emitter::toInteger(Value *value) {
  llvm::Type *type = value->getType();
  return type->isPointerTy()
             ? ir.CreatePtrToInt(value, ir.getInt64Ty())
             : ir.CreateBitCast(value, ir.getIntNTy(type->getPrimitiveSizeInBits()));
}

AllocaInst *Emitter::findVariable(StringRef name) const {
  unsigned number = 0;
  bool isOperand = name.starts_with("$") && !name.drop_front().getAsInteger(10, number) &&
                   number < context.operands.size();
  return isOperand ? context.operands[number] : context.registers.find(name);
}

Value *Emitter::readName(StringRef name) {
  if (AllocaInst *variable = findVariable(name))
    return ir.CreateLoad(variable->getAllocatedType(), variable);
  if (Value *special = readSpecialRegister(*this, name))
    return special;
  fail("PTX name '" + name + "' is not a declared register, and has no translation");
  return PoisonValue::get(ir.getInt64Ty());
}

Value *Emitter::readLiteral(const Operand &literal, Type type) {
  bool isSingle = literal.kind == Operand::Kind::Single;
  if (literal.kind != Operand::Kind::Integer && type.isFloat())
    return ConstantFP::get(typeOf(type), isSingle ? llvm::bit_cast<float>(uint32_t(literal.bits))
                                                  : llvm::bit_cast<double>(literal.bits));
  if (literal.kind == Operand::Kind::Integer ? type.isReal() : type.width != (isSingle ? 32 : 64))
    failAsMalformed("has a number of the wrong type");
  uint64_t bits = type == pred ? literal.bits != 0 : literal.bits;
  return ir.CreateBitCast(ir.CreateTrunc(ir.getInt64(bits), ir.getIntNTy(type.width)),
                          typeOf(type));
}

Value *Emitter::read(const Operand &source, Type type, Fit fit) {
  using enum Operand::Kind;
  if (source.kind == Integer || source.kind == Single || source.kind == Double)
    return readLiteral(source, type);
  if (source.kind != Name || (source.negated && type != pred)) {
    failAsMalformed("needs a register or a number");
    return PoisonValue::get(typeOf(type));
  }
  Value *bits = toInteger(readName(source.name));
  unsigned width = bits->getType()->getIntegerBitWidth();
  if (fit == Fit::Exactly ? width != type.width : width < type.width)
    failAsMalformed("has an operand of " + Twine(width) + " bits where it needs " +
                    Twine(type.width));
  bits = ir.CreateZExtOrTrunc(bits, ir.getIntNTy(type.width));
  return source.negated ? ir.CreateNot(bits) : ir.CreateBitCast(bits, typeOf(type));
}

void Emitter::write(const Operand &destination, Value *value, Fit fit, bool isSigned) {
  bool isRegister = destination.kind == Operand::Kind::Name && !destination.negated;
  if (isRegister && destination.name == "_")
    return;
  AllocaInst *variable = isRegister ? findVariable(destination.name) : nullptr;
  if (!variable)
    return failAsMalformed("needs a declared register to write to");
  Value *bits = toInteger(value);
  llvm::Type *held = variable->getAllocatedType();
  unsigned given = bits->getType()->getIntegerBitWidth();
  unsigned width = held->isPointerTy() ? 64 : held->getIntegerBitWidth();
  if (fit == Fit::Exactly ? width != given : width < given)
    return failAsMalformed("has an operand of " + Twine(width) + " bits where it needs " +
                           Twine(given));
  ir.CreateStore(
      ir.CreateBitOrPointerCast(ir.CreateIntCast(bits, ir.getIntNTy(width), isSigned), held),
      variable);
}

void Emitter::writePair(Value *first, Value *second) {
  const Operand &destination = operand(0);
  if (destination.kind != Operand::Kind::Pair)
    return write(first);
  write(destination.elements[0], first);
  write(destination.elements[1], second);
}

Value *Emitter::pointer(const Operand &address, unsigned addressSpace) {
  if (address.name.empty())
    failAsMalformed("needs an address in a register");
  Value *base = readName(address.name);
  // A global address is a generic one too.
  if (!base->getType()->isPointerTy() || addressSpace > 1)
    base = ir.CreateIntToPtr(toInteger(base), ir.getPtrTy(addressSpace > 1 ? addressSpace : 0));
  return ir.CreatePtrAdd(ir.CreateAddrSpaceCast(base, ir.getPtrTy()), ir.getInt64(address.bits));
}

Value *Emitter::carryFlag() {
  return ir.GetInsertBlock()->getModule()->getOrInsertGlobal(carryFlagName, ir.getInt1Ty());
}
Value *Emitter::readCarry() { return ir.CreateLoad(ir.getInt1Ty(), carryFlag()); }
void Emitter::writeCarry(Value *carry) { ir.CreateStore(carry, carryFlag()); }

llvm::Type *Emitter::typeOf(Type type) const {
  return type == f32 ? ir.getFloatTy() : type == f64 ? ir.getDoubleTy() : ir.getIntNTy(type.width);
}

Value *Emitter::callNvvm(const Twine &name, ArrayRef<Value *> arguments) {
  return ir.CreateIntrinsic(Intrinsic::lookupIntrinsicID(("llvm.nvvm." + name).str()), arguments);
}

Value *Emitter::callLibrary(const Twine &symbol, llvm::Type *result, ArrayRef<Value *> arguments) {
  auto parameters = map_to_vector(arguments, [](Value *argument) { return argument->getType(); });
  FunctionCallee callee = ir.GetInsertBlock()->getModule()->getOrInsertFunction(
      symbol.str(), FunctionType::get(result, parameters, false));
  return ir.CreateCall(callee, arguments);
}

Value *Emitter::callMath(const Twine &name, llvm::Type *result, ArrayRef<Value *> arguments) {
  return withOwnPolicy(callLibrary(mathSeamPrefix + name, result, arguments));
}

Value *Emitter::withOwnPolicy(Value *operation, Policy others) {
  if (auto *instruction = dyn_cast<Instruction>(operation))
    setWrittenPolicy(*instruction, others.with(Setting::Ftz, flushes)
                                       .with(Setting::Fmad, false)
                                       .with(Setting::NvidiaBits, givesNvidiaBits()));
  return operation;
}

bool Emitter::givesNvidiaBits() const {
  return hasNvidiaBitsCode(*ir.GetInsertBlock()->getModule());
}

} // namespace xvcc::ptx

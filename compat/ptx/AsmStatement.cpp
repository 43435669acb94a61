// One asm statement: its operands, scopes, guards and branches.
#include "compat/ptx/AsmStatement.h"

#include "compat/ptx/Instructions.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <map>

using namespace llvm;

namespace xvcc::ptx {
namespace {

Translation findTranslation(const Emitter &e) {
  if (Translation translation =
          (e.hasRealType() ? findRealArithmetic : findIntegerArithmetic)(e.opcode))
    return translation;
  for (auto *find : {findBitOperation, findComparison, findMove, findMemoryAccess, findAsynchronous,
                     findSynchronization, findVideo, findMatrixOperation})
    if (Translation translation = find(e.opcode))
      return translation;
  return nullptr;
}

/// Builds the translation in blocks that nothing reaches, and joins them up only if it succeeds.
class Translator {
public:
  Translator(CallInst &call, Registers &registers)
      : call(call), assembly(*cast<InlineAsm>(call.getCalledOperand())), ir(call.getContext()),
        context{ir, registers, {}, assembly.hasSideEffects(), {}} {
    ir.SetInsertPoint(createBlock());
    ir.SetCurrentDebugLocation(call.getDebugLoc());
  }

  Error run() {
    bindOperands();
    std::string text = textWithConstants();
    Expected<std::vector<Statement>> statements = parse(text);
    if (statements)
      translate(*statements);
    else
      fail(toString(statements.takeError()));
    if (context.error.empty()) {
      replaceCall();
      return Error::success();
    }
    for (BasicBlock *block : blocks)
      block->dropAllReferences();
    for (BasicBlock *block : blocks)
      block->eraseFromParent();
    return createStringError(context.error);
  }

private:
  void fail(const Twine &message) {
    if (context.error.empty())
      context.error = message.str();
  }

  BasicBlock *createBlock() {
    return blocks.emplace_back(BasicBlock::Create(call.getContext(), "ptx", call.getFunction()));
  }

  void continueAt(BasicBlock *block) {
    ir.CreateBr(block);
    ir.SetInsertPoint(block);
  }

  llvm::Type *outputType(unsigned index) const {
    return call.getType()->isStructTy() ? call.getType()->getStructElementType(index)
                                        : call.getType();
  }

  /// The constraint gives a register's width. A pointer stays one, for alias analysis.
  AllocaInst *createOperand(StringRef code, llvm::Type *type) {
    unsigned width = StringSwitch<unsigned>(code)
                         .Case("b", 1)
                         .Cases({"c", "h"}, 16)
                         .Cases({"r", "f"}, 32)
                         .Cases({"l", "d"}, 64)
                         .Default(0);
    if (width == 0 || type->isAggregateType()) {
      fail("the asm constraint '" + code + "' has no translation");
      return nullptr;
    }
    return context.registers.createUnnamed(
        type->isPointerTy() && width == 64 ? type : ir.getIntNTy(width));
  }

  Value *converted(Value *value, llvm::Type *type) {
    const DataLayout &layout = call.getDataLayout();
    if (value->getType() == type)
      return value;
    value =
        ir.CreateBitOrPointerCast(value, ir.getIntNTy(layout.getTypeSizeInBits(value->getType())));
    return ir.CreateBitOrPointerCast(
        ir.CreateZExtOrTrunc(value, ir.getIntNTy(layout.getTypeSizeInBits(type))), type);
  }

  void bindOperands() {
    unsigned nextInput = 0;
    for (const InlineAsm::ConstraintInfo &constraint : assembly.ParseConstraints()) {
      StringRef code = constraint.Codes.front();
      if (constraint.Type == InlineAsm::isClobber)
        continue;
      if (constraint.isIndirect)
        return fail("an asm operand in memory has no translation");
      if (constraint.Type == InlineAsm::isOutput) {
        context.operands.push_back(createOperand(code, outputType(outputCount++)));
        continue;
      }
      Value *input = call.getArgOperand(nextInput++);
      if (auto *constant = dyn_cast<ConstantInt>(input); constant && (code == "n" || code == "i")) {
        constants[context.operands.size()] = constant->getSExtValue();
        context.operands.push_back(nullptr);
        continue;
      }
      unsigned tiedTo = 0;
      AllocaInst *variable = code.getAsInteger(10, tiedTo) ? createOperand(code, input->getType())
                                                           : context.operands[tiedTo];
      if (variable)
        ir.CreateStore(converted(input, variable->getAllocatedType()), variable);
      context.operands.push_back(variable);
    }
  }

  /// A constant operand may stand anywhere in the text, even within a word.
  std::string textWithConstants() const {
    std::string text;
    StringRef rest = assembly.getAsmString();
    while (!rest.empty()) {
      StringRef after = rest.drop_front();
      unsigned number = 0;
      if (rest.consume_front("$$")) {
        text += '$';
      } else if (rest.consume_front("${:uid}")) {
        text += '0';
      } else if (rest.starts_with("$") && !after.consumeInteger(10, number) &&
                 constants.contains(number)) {
        text += std::to_string(constants.at(number));
        rest = after;
      } else {
        text += rest.front();
        rest = rest.drop_front();
      }
    }
    return text;
  }

  /// A branch may come before its label, so each scope's labels are found first.
  void findLabels(ArrayRef<Statement> statements) {
    std::vector<size_t> open = {0};
    for (auto [index, statement] : enumerate(statements)) {
      if (statement.kind == Statement::Kind::OpenScope)
        open.push_back(index + 1);
      else if (statement.kind == Statement::Kind::CloseScope && open.size() > 1)
        open.pop_back();
      else if (statement.kind == Statement::Kind::Label &&
               !labels.try_emplace({open.back(), statement.text}, createBlock()).second)
        fail("malformed PTX: the label '" + statement.text + "' is defined twice");
    }
  }

  void branch(Emitter &e) {
    e.take("uni");
    StringRef label = e.operand(0).name;
    for (size_t scope : reverse(openScopes)) {
      if (auto found = labels.find({scope, label}); found != labels.end()) {
        ir.CreateBr(found->second);
        return ir.SetInsertPoint(createBlock());
      }
    }
    fail("a PTX branch to '" + label +
         "', which is no label of its asm statement, has no translation");
  }

  void translateInstruction(const Statement &statement) {
    Emitter e(context, statement);
    BasicBlock *after = nullptr;
    if (!statement.guard.name.empty()) {
      BasicBlock *guarded = createBlock();
      after = createBlock();
      ir.CreateCondBr(e.read(statement.guard, pred), guarded, after);
      ir.SetInsertPoint(guarded);
    }
    if (e.opcode == "bra")
      branch(e);
    else if (Translation translation = findTranslation(e))
      translation(e);
    else
      e.failAsUntranslatable();
    e.finish();
    if (after)
      continueAt(after);
  }

  void declareRegisters(const Statement &statement) {
    std::optional<Type> type = Type::named(statement.text);
    if (!type)
      return fail("PTX registers of type '." + statement.text + "' have no translation");
    for (const Operand &name : statement.operands) {
      if (name.bits == 0)
        context.registers.declare(name.name, type->width);
      for (uint64_t number = 0; number < name.bits; ++number)
        context.registers.declare((name.name + Twine(number)).str(), type->width);
    }
  }

  void translate(ArrayRef<Statement> statements) {
    // Programs use an empty statement to keep the compiler from moving accesses across it.
    if (statements.empty() && assembly.getConstraintString().contains("~{memory}"))
      ir.CreateFence(AtomicOrdering::SequentiallyConsistent, SyncScope::SingleThread);
    findLabels(statements);
    for (auto [index, statement] : enumerate(statements)) {
      if (!context.error.empty())
        return;
      switch (statement.kind) {
      case Statement::Kind::Instruction:
        translateInstruction(statement);
        break;
      case Statement::Kind::Registers:
        declareRegisters(statement);
        break;
      case Statement::Kind::Label:
        continueAt(labels.at({openScopes.back(), statement.text}));
        break;
      case Statement::Kind::OpenScope:
        context.registers.openScope();
        openScopes.push_back(index + 1);
        break;
      case Statement::Kind::CloseScope:
        if (!context.registers.closeScope())
          fail("malformed PTX: a '}' has no '{'");
        if (openScopes.size() > 1)
          openScopes.pop_back();
        break;
      }
    }
  }

  void replaceCall() {
    Value *result = call.getType()->isVoidTy() ? nullptr : PoisonValue::get(call.getType());
    for (unsigned index = 0; index < outputCount; ++index) {
      AllocaInst *variable = context.operands[index];
      Value *output =
          converted(ir.CreateLoad(variable->getAllocatedType(), variable), outputType(index));
      result = call.getType()->isStructTy() ? ir.CreateInsertValue(result, output, index) : output;
    }
    BasicBlock *before = call.getParent();
    BasicBlock *after = before->splitBasicBlock(&call);
    before->getTerminator()->setSuccessor(0, blocks.front());
    ir.CreateBr(after);
    for (BasicBlock *block : blocks)
      block->moveBefore(after);
    if (result)
      call.replaceAllUsesWith(result);
    call.eraseFromParent();
  }

  CallInst &call;
  const InlineAsm &assembly;
  IRBuilder<> ir;
  AsmContext context;
  unsigned outputCount = 0;
  std::map<unsigned, int64_t> constants;
  SmallVector<BasicBlock *> blocks;
  /// A scope is known by the position of its first statement.
  std::vector<size_t> openScopes = {0};
  std::map<std::pair<size_t, StringRef>, BasicBlock *> labels;
};

} // namespace

Error translateAsm(CallInst &call, Registers &registers) {
  return Translator(call, registers).run();
}

} // namespace xvcc::ptx

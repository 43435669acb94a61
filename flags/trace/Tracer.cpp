//   %s = fadd float %p, %c        %s = fadd float %p, %c
//                                 call void @xvcc.probe(i32 7, i32 2, %s, %p, %c, %a, %b, %c)
//
// The arguments are the site, the number of operands, the result, the operands and the leaves. A
// stored value has no operands.
#include "flags/trace/Tracer.h"

#include "flags/passes/MathSeam.h"
#include "flags/passes/Probes.h"
#include "flags/trace/Outputs.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace xvcc {
namespace {

// As in <xvcc/cuda/trace.h>.
constexpr StringLiteral headerPrefix = "__xvcc_trace_";
constexpr size_t mostLeaves = 5;
enum MarkSlot { KernelMark, ReductionMark };

/// On a probe from watchInlinePtx, with the instruction's name.
constexpr StringLiteral ptxAttribute = "xvcc-ptx";

Function *headerFunction(Module &module, StringRef name) {
  return module.getFunction((headerPrefix + name).str());
}

/// "file:line:column", then a line for each call that it was inlined into.
std::string placeOf(const DILocation *location) {
  std::string place;
  for (; location; location = location->getInlinedAt()) {
    SmallString<128> path(location->getFilename());
    sys::path::make_absolute(location->getDirectory(), path);
    place +=
        (path + ":" + Twine(location->getLine()) + ":" + Twine(location->getColumn()) + "\n").str();
  }
  return json::fixUTF8(place);
}

std::string placeOf(const Instruction &instruction) {
  const DILocation *location = instruction.getDebugLoc();
  if (location && location->getLine() != 0)
    return placeOf(location);
  const MDNode *noted = instruction.getMetadata(LLVMContext::MD_annotation);
  return noted ? cast<MDString>(noted->getOperand(0))->getString().str() : "";
}

StringRef symbolOf(Opcode opcode) {
  return opcode == Opcode::Add        ? "+"
         : opcode == Opcode::Subtract ? "-"
         : opcode == Opcode::Multiply ? "*"
         : opcode == Opcode::Divide   ? "/"
                                      : describe(opcode);
}

std::optional<Operation> matchRegroupable(Value *value) {
  std::optional<Operation> operation = matchOperation(value);
  if (operation && operation->policy.has(Setting::Reassociate) &&
      (operation->isSum() || operation->opcode == Opcode::Multiply))
    return operation;
  return std::nullopt;
}

/// Whether `value` may vanish into the regrouped tree that uses it.
bool isInner(Value *value) {
  if (!value->hasOneUse() || !(matchRegroupable(value) || isa<UnaryOperator>(value)))
    return false;
  User *user = value->user_back();
  return isa<UnaryOperator>(user) ? isInner(user) : matchRegroupable(user).has_value();
}

/// Computes an inner value as if nothing were regrouped, for the probe alone.
Value *createShadow(IRBuilderBase &builder, Value *value) {
  if (!isInner(value))
    return value;
  auto shadowOf = [&](Value *operand) { return createShadow(builder, operand); };
  if (auto *negation = dyn_cast<UnaryOperator>(value))
    return builder.CreateFNeg(shadowOf(negation->getOperand(0)));
  Operation shadow = *matchOperation(value);
  std::optional<Operation> product;
  unsigned side = 0;
  for (; side < 2 && shadow.isSum() && shadow.policy.has(Setting::Fmad); ++side) {
    product = isInner(shadow.operands[side]) ? matchOperation(shadow.operands[side]) : std::nullopt;
    if (product && product->opcode == Opcode::Multiply)
      break;
    product.reset();
  }
  if (product) {
    Value *terms[2] = {shadowOf(product->operands[0]), shadowOf(shadow.operands[1 - side])};
    if (shadow.opcode == Opcode::Subtract)
      terms[1 - side] = builder.CreateFNeg(terms[1 - side]);
    shadow.opcode = Opcode::MultiplyAdd;
    shadow.operands = {terms[0], shadowOf(product->operands[1]), terms[1]};
  } else {
    transform(shadow.operands, shadow.operands.begin(), shadowOf);
  }
  shadow.policy = shadow.policy.only({Setting::Ftz}).with(Setting::Fmad, false);
  Value *result = shadow.createTagged(builder);
  markAsObserver(*cast<Instruction>(result));
  return result;
}

Value *createBits(IRBuilderBase &builder, Value *value) {
  Type *integer = builder.getIntNTy(value->getType()->getPrimitiveSizeInBits());
  return builder.CreateZExt(builder.CreateBitCast(value, integer), builder.getInt64Ty());
}

/// Its bits, with one pattern for all NaNs.
Value *createComparable(IRBuilderBase &builder, Value *value, bool keepsSign) {
  Value *bits = createBits(builder, value);
  if (!isReal(value))
    return bits;
  APInt infinity = APFloat::getInf(value->getType()->getFltSemantics()).bitcastToAPInt();
  Value *size =
      builder.CreateAnd(bits, APInt::getSignedMaxValue(infinity.getBitWidth()).getZExtValue());
  Value *nan = builder.getInt64(infinity.getZExtValue() + 1);
  return builder.CreateSelect(builder.CreateICmpUGE(size, nan), nan, keepsSign ? bits : size);
}

char typeLetter(const Value *value) {
  Type *type = value->getType();
  return type->isFloatTy() ? 'f' : type->isDoubleTy() ? 'd' : type->isIntegerTy(64) ? 'l' : 'i';
}

bool fitsInRecord(const Value *value) {
  return isReal(value) ||
         (value->getType()->isIntegerTy() && value->getType()->getIntegerBitWidth() <= 64);
}

} // namespace

bool Tracer::isWanted(const Module &module) {
  return module.getFunction((headerPrefix + "operation").str()) != nullptr;
}

void Tracer::watchInlinePtx(Module &module) {
  if (!isWanted(module))
    return;
  // ptxas fuses other instructions, which one more use would prevent.
  const Regex approximation(R"(^[[:space:]]*([a-z0-9]+\.approx[.a-z0-9]*)[^;]*;[[:space:]]*$)");
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      auto *call = dyn_cast<CallInst>(&instruction);
      SmallVector<StringRef, 2> matches;
      if (!call || !call->isInlineAsm() || call->arg_size() != 1 || !isReal(call) ||
          !isReal(call->getArgOperand(0)) ||
          !approximation.match(cast<InlineAsm>(call->getCalledOperand())->getAsmString(), &matches))
        continue;
      IRBuilder<> builder(call->getNextNode());
      builder.SetCurrentDebugLocation(call->getDebugLoc());
      builder.CreateCall(declareProbe(module), {call, call->getArgOperand(0)})
          ->addFnAttr(Attribute::get(module.getContext(), ptxAttribute, matches[1]));
    }
  }
}

Tracer::Tracer(Module &module) : module(module) {
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (instruction.getDebugLoc() && any_of(instruction.operands(), isReal))
        instruction.addAnnotationMetadata(placeOf(instruction.getDebugLoc()));
}

Value *Tracer::addSite(const Instruction &at, json::Object site) {
  site["place"] = placeOf(at);
  sites.push_back(std::move(site));
  return ConstantInt::get(Type::getInt32Ty(module.getContext()), sites.size() - 1);
}

void Tracer::mark(Instruction &at, StringRef name, unsigned slot) {
  IRBuilder<> builder(&at);
  builder.CreateCall(headerFunction(module, "mark"),
                     {addSite(at, json::Object{{"name", name.str()}}), builder.getInt32(slot)});
}

void Tracer::probe(Instruction &at, StringRef name, Policy policy, ArrayRef<Value *> operands,
                   const Tree &tree, Value *result) {
  if (!result)
    result = &at;
  std::string types(1, typeLetter(result));
  transform(tree.leaves, std::back_inserter(types), typeLetter);
  IRBuilder<> builder(at.getNextNode());
  builder.SetCurrentDebugLocation(at.getDebugLoc());
  SmallVector<Value *> arguments = {addSite(at, json::Object{{"name", name.str()},
                                                             {"policy", policy.str()},
                                                             {"formula", tree.formula},
                                                             {"types", types}}),
                                    builder.getInt32(operands.size()), result};
  append_range(arguments, operands);
  append_range(arguments, tree.leaves);
  builder.CreateCall(declareProbe(module), arguments);
}

/// The optimiser inverts comparisons, so the one that is recorded is false for equal operands.
void Tracer::probeComparison(const Operation &comparison) {
  Instruction *result = comparison.instruction;
  CmpInst::Predicate predicate = comparison.predicate;
  if ((predicate & CmpInst::FCMP_OEQ) != 0) {
    predicate = CmpInst::getInversePredicate(predicate);
    Instruction *inverse = BinaryOperator::CreateNot(result, "", std::next(result->getIterator()));
    inverse->setDebugLoc(result->getDebugLoc());
    inverse->copyMetadata(*result, LLVMContext::MD_annotation);
    result = inverse;
  }
  bool isLess = (predicate & CmpInst::FCMP_OLT) != 0;
  bool isGreater = (predicate & CmpInst::FCMP_OGT) != 0;
  StringRef symbol = isLess && isGreater ? "!=" : isLess ? "<" : isGreater ? ">" : "isunordered";
  probe(*result, describe(Opcode::Compare), comparison.policy, comparison.operands,
        {("0 1 " + symbol).str(), {comparison.operands[0], comparison.operands[1]}});
}

void Tracer::probeOperation(const Operation &operation) {
  Instruction &root = *operation.instruction;
  if (operation.opcode == Opcode::Flush || isInner(&root))
    return;
  if (operation.opcode == Opcode::Compare) {
    probeComparison(operation);
    return;
  }
  bool isRegrouped = matchRegroupable(&root).has_value();
  // A probe of a running sum would keep it from being split.
  if (isRegrouped && any_of(root.users(), [&](User *user) {
        auto *phi = dyn_cast<PHINode>(user);
        return phi && phi->getParent() == root.getParent();
      })) {
    mark(root, "reduction", ReductionMark);
    return;
  }

  Tree tree;
  auto expand = [&](auto &self, Value *value, bool opens) -> void {
    std::optional<Operation> node = matchOperation(value);
    if (!opens || !node) {
      tree.formula += utostr(tree.leaves.size()) + " ";
      tree.leaves.push_back(value);
      return;
    }
    for (Value *operand : node->operands) {
      std::optional<Operation> below = matchOperation(operand);
      bool mayFuse = !isRegrouped && node->isSum() && below && below->opcode == Opcode::Multiply;
      self(self, operand, mayFuse || (isRegrouped && isInner(operand)));
    }
    tree.formula += (symbolOf(node->opcode) + " ").str();
  };
  expand(expand, &root, true);

  IRBuilder<> builder(&root);
  SmallVector<Value *, 3> operands = operation.operands;
  if (isRegrouped)
    for (Value *&operand : operands)
      operand = createShadow(builder, operand);
  if (tree.leaves.size() > mostLeaves || any_of(tree.leaves, isInner))
    tree = {("0 1 " + symbolOf(operation.opcode)).str(), {operands[0], operands[1]}};
  probe(root, describe(operation.opcode), operation.policy, operands, tree);
}

void Tracer::probeCall(CallInst &call, const MathSeam &seam) {
  bool isPair = seam.name.contains("sincos");
  Tree tree;
  for (Value *argument : drop_end(call.args(), isPair ? 2 : 0)) {
    // Such as normf's array, without which the operands would seem to agree.
    if (!fitsInRecord(argument))
      return;
    tree.formula += utostr(tree.leaves.size()) + " ";
    tree.leaves.push_back(argument);
  }
  Policy policy = seam.policy.value_or(Policy());
  auto probeAs = [&](Instruction &result, const std::string &name) {
    probe(result, name, policy, tree.leaves, {tree.formula + name, tree.leaves});
  };
  if (!isPair) {
    if (fitsInRecord(&call))
      probeAs(call, seam.name.str());
    return;
  }
  // sincosf is probed as sinf and cosf.
  auto [before, after] = seam.name.split("sincos");
  for (auto [index, half] : {std::pair(1, "sin"), std::pair(2, "cos")}) {
    IRBuilder<> builder(call.getNextNode());
    builder.SetCurrentDebugLocation(call.getDebugLoc());
    probeAs(*builder.CreateLoad(tree.leaves[0]->getType(), call.getArgOperand(index)),
            (before + half + after).str());
  }
}

void Tracer::probeInlinePtx(CallInst &watcher) {
  Value *result = watcher.getArgOperand(0);
  Value *operand = watcher.getArgOperand(1);
  std::string instruction = watcher.getFnAttr(ptxAttribute).getValueAsString().str();
  probe(watcher, "inline PTX", Policy(), operand, {"0 " + instruction, {operand}}, result);
  watcher.eraseFromParent();
}

void Tracer::probeOutput(Instruction &store, Value *value) {
  IRBuilder<> builder(&store);
  auto *vector = dyn_cast<FixedVectorType>(value->getType());
  for (unsigned lane = 0; lane < (vector ? vector->getNumElements() : 1); ++lane) {
    Value *scalar = vector ? builder.CreateExtractElement(value, lane) : value;
    std::string type(1, typeLetter(scalar));
    Value *site = addSite(store, json::Object{{"name", "store"}, {"types", type}});
    builder.CreateCall(declareProbe(module), {site, builder.getInt32(0), scalar});
  }
}

void Tracer::probeInstruction(Instruction &instruction) {
  if (std::optional<Operation> operation = matchOperation(&instruction))
    probeOperation(*operation);
  else if (auto *call = dyn_cast<CallInst>(&instruction); call && call->getCalledFunction())
    if (std::optional<MathSeam> seam = matchMathSeam(*call->getCalledFunction()))
      probeCall(*call, *seam);
  if (Value *output = outputOf(instruction))
    probeOutput(instruction, output);
}

/// After fusion, so that the sum that repeats an atomic one is neither fused nor probed.
void Tracer::watchAtomic(Instruction &atomic) {
  IRBuilder<> builder(atomic.getNextNode());
  Value *before = &atomic;
  Value *after = nullptr;
  Value *term = nullptr;
  if (auto *swap = dyn_cast<AtomicCmpXchgInst>(&atomic)) {
    before = builder.CreateExtractValue(swap, 0);
    after =
        builder.CreateSelect(builder.CreateExtractValue(swap, 1), swap->getNewValOperand(), before);
  } else {
    term = cast<AtomicRMWInst>(atomic).getValOperand();
    after = builder.CreateFAdd(before, term);
  }
  bool mayFlush = before->getType()->isFloatTy();
  builder.CreateCall(
      headerFunction(module, "atomic"),
      {addSite(atomic, json::Object{{"name", "atomic"}}),
       builder.getInt32(atomic.getDebugLoc() ? atomic.getDebugLoc().getLine() : 0),
       createComparable(builder, before, true), createComparable(builder, after, true),
       mayFlush ? createBits(builder, term) : builder.getInt64(0), builder.getInt32(mayFlush)});
}

void Tracer::insertProbes() {
  for (Function &function : module) {
    if (function.isDeclaration() || function.getName().contains("__xvcc_trace"))
      continue;
    SmallVector<Instruction *> all(make_pointer_range(instructions(function)));
    for (Instruction *instruction : all) {
      if (auto *call = dyn_cast<CallInst>(instruction); call && call->hasFnAttr(ptxAttribute)) {
        probeInlinePtx(*call);
        continue;
      }
      probeInstruction(*instruction);
      if (isRoundingAtomic(*instruction))
        atomics.emplace_back(instruction);
    }
    if (function.getCallingConv() == CallingConv::PTX_Kernel)
      mark(*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca(), function.getName(), KernelMark);
  }
}

void Tracer::lowerProbe(CallInst &probe) {
  IRBuilder<> builder(&probe);
  SmallVector<Value *> arguments(probe.args());
  if (arguments.size() == 3) {
    builder.CreateCall(headerFunction(module, "output"),
                       {arguments[0], createComparable(builder, arguments[2], true)});
    return;
  }
  // The optimiser swaps operands and moves signs, each side in its own way.
  ArrayRef<Value *> values = ArrayRef(arguments).drop_front(3);
  size_t operandCount = cast<ConstantInt>(arguments[1])->getZExtValue();
  Value *key = builder.getInt64(0);
  for (Value *operand : values.take_front(operandCount))
    key = builder.CreateAdd(key, builder.CreateCall(headerFunction(module, "mix"),
                                                    createComparable(builder, operand, false)));
  SmallVector<Value *> record = {arguments[0], key, createBits(builder, arguments[2])};
  for (Value *leaf : values.drop_front(operandCount))
    record.push_back(createBits(builder, leaf));
  record.resize(3 + mostLeaves, builder.getInt64(0));
  builder.CreateCall(headerFunction(module, "operation"), record);
}

void Tracer::finish() {
  Function *probes = declareProbe(module);
  for (User *user : make_early_inc_range(probes->users())) {
    lowerProbe(*cast<CallInst>(user));
    cast<CallInst>(user)->eraseFromParent();
  }
  probes->eraseFromParent();
  for (Value *atomic : atomics)
    if (atomic)
      watchAtomic(*cast<Instruction>(atomic));

  std::string text = formatv("{0}", json::Value(std::move(sites)));
  Constant *bytes = ConstantDataArray::getString(module.getContext(), text, false);
  auto *table =
      new GlobalVariable(module, bytes->getType(), false, GlobalValue::PrivateLinkage, bytes,
                         "__xvcc_trace_sites", nullptr, GlobalValue::NotThreadLocal, 1);
  for (GlobalVariable &variable : module.globals())
    if (variable.getName().contains("__xvcc_trace2") && variable.getName().contains("siteTable"))
      variable.setInitializer(ConstantStruct::get(
          cast<StructType>(variable.getValueType()),
          {ConstantExpr::getAddrSpaceCast(table, PointerType::getUnqual(module.getContext())),
           ConstantInt::get(Type::getInt64Ty(module.getContext()), text.size())}));
}

} // namespace xvcc

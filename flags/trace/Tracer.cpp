//   %s = fadd float %p, %c        %s = fadd float %p, %c
//                                 call void @xvcc.probe(i32 7, i32 2, %s, %p, %c, %a, %b, %c)
//
// The arguments are the site, the number of operands, the result, the operands and the leaves. A
// stored value has no operands.
#include "flags/trace/Tracer.h"

#include "flags/passes/Probes.h"
#include "flags/trace/Outputs.h"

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
enum MarkSlot { KernelMark, ReductionMark };

constexpr StringLiteral nameAttribute = "xvcc-site";
constexpr StringLiteral functionAttribute = "xvcc-function";

/// Leaves a probe that gets its site once it is inlined.
void watch(Instruction &result, Value *operand, StringRef name, StringRef function) {
  IRBuilder<> builder(result.getNextNode());
  builder.SetCurrentDebugLocation(result.getDebugLoc());
  CallInst *watcher = builder.CreateCall(declareProbe(*result.getModule()), {&result, operand});
  watcher->addFnAttr(Attribute::get(result.getContext(), nameAttribute, name));
  watcher->addFnAttr(Attribute::get(result.getContext(), functionAttribute, function));
}

std::optional<MathSeam> seamCalledBy(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call && call->getCalledFunction() ? matchMathSeam(*call->getCalledFunction())
                                           : std::nullopt;
}

Function *headerFunction(Module &module, StringRef name) {
  return module.getFunction((headerPrefix + name).str());
}

/// A sum shows the factors of the products that may be fused into it.
Formula formulaOf(const Operation &operation) {
  if (!operation.isSum())
    return Formula::of(operation);
  Formula formula;
  for (Value *term : operation.operands) {
    std::optional<Operation> product = matchOperation(term);
    if (product && product->opcode == Opcode::Multiply) {
      formula.addLeaf(product->operands[0]);
      formula.addLeaf(product->operands[1]);
      formula.addOperator(Opcode::Multiply);
    } else {
      formula.addLeaf(term);
    }
  }
  formula.addOperator(operation.opcode);
  return formula;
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
      watch(*call, call->getArgOperand(0), "inline PTX", matches[1]);
    }
  }
}

Tracer::Tracer(Module &module, bool isForNvidia) : module(module), isForNvidia(isForNvidia) {
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      if (instruction.getDebugLoc() && any_of(instruction.operands(), isReal))
        instruction.addAnnotationMetadata(placeOf(instruction));
      std::optional<MathSeam> seam = seamCalledBy(instruction);
      if (!seam || !(seam->name.starts_with("__is") || seam->name.starts_with("__finite")))
        continue;
      // Under no_nans, isnan leaves nothing to probe. The other side can tell that it mattered.
      noteAssumptions(placeOf(instruction), seam->policy.value_or(Policy()));
      watch(instruction, &instruction, "classification", seam->name);
    }
  }
}

void Tracer::noteAssumptions(std::string place, Policy policy) {
  addSite(std::move(place), json::Object{{"name", "policy"}, {"policy", policy.str()}});
}

Tracer::Spot Tracer::Spot::after(Instruction &instruction) {
  return {instruction.getNextNode(), placeOf(instruction)};
}

Value *Tracer::addSite(std::string place, json::Object site) {
  site["place"] = std::move(place);
  if (isForNvidia)
    site["on_nvidia"] = true;
  sites.push_back(std::move(site));
  return ConstantInt::get(Type::getInt32Ty(module.getContext()), sites.size() - 1);
}

void Tracer::mark(const Spot &spot, StringRef name, unsigned slot) {
  IRBuilder<> builder(spot.before);
  builder.CreateCall(
      headerFunction(module, "mark"),
      {addSite(spot.place, json::Object{{"name", name.str()}}), builder.getInt32(slot)});
}

void Tracer::probe(const Spot &spot, StringRef name, Policy policy, Value *result,
                   ArrayRef<Value *> operands, const Formula &formula) {
  std::string types(1, typeLetter(result));
  transform(formula.leaves, std::back_inserter(types), typeLetter);
  IRBuilder<> builder(spot.before);
  SmallVector<Value *> arguments = {addSite(spot.place, json::Object{{"name", name.str()},
                                                                     {"policy", policy.str()},
                                                                     {"formula", formula.text},
                                                                     {"types", types}}),
                                    builder.getInt32(operands.size()), result};
  append_range(arguments, operands);
  append_range(arguments, formula.leaves);
  builder.CreateCall(declareProbe(module), arguments);
}

void Tracer::probeOperation(const Spot &spot, const Operation &operation, Value *result,
                            Formula formula) {
  if (operation.opcode == Opcode::Flush)
    return;
  // The optimiser inverts comparisons, so the one that is recorded is false for equal operands.
  if (operation.opcode == Opcode::Compare) {
    CmpInst::Predicate predicate = operation.predicate;
    if ((predicate & CmpInst::FCMP_OEQ) != 0) {
      predicate = CmpInst::getInversePredicate(predicate);
      result = IRBuilder<>(spot.before).CreateNot(result);
    }
    bool isLess = (predicate & CmpInst::FCMP_OLT) != 0;
    bool isGreater = (predicate & CmpInst::FCMP_OGT) != 0;
    formula = Formula::of(operation);
    formula.text = isLess && isGreater ? "0 1 !="
                   : isLess            ? "0 1 <"
                   : isGreater         ? "0 1 >"
                                       : "0 1 isunordered";
  }
  probe(spot, describe(operation.opcode), operation.policy, result, operation.operands, formula);
  // Reproducible code is fused already, where the other side may still have a sum.
  if (operation.opcode == Opcode::MultiplyAdd) {
    ArrayRef<Value *> terms = operation.operands;
    IRBuilder<> builder(spot.before);
    Value *product =
        createObserver(builder, {Opcode::Multiply, operation.policy, {terms[0], terms[1]}});
    probe(spot, describe(Opcode::Add), operation.policy, result, {product, terms[2]},
          {"0 1 * 2 +", {terms[0], terms[1], terms[2]}});
  }
}

void Tracer::probeCall(CallInst &call, const MathSeam &seam) {
  bool isPair = seam.name.contains("sincos");
  Formula formula;
  for (Value *argument : drop_end(call.args(), isPair ? 2 : 0)) {
    // Such as normf's array, without which the operands would seem to agree.
    if (!fitsInRecord(argument))
      return;
    formula.addLeaf(argument);
  }
  Spot spot = Spot::after(call);
  auto probeAs = [&](Value *result, const std::string &name) {
    probe(spot, name, seam.policy.value_or(Policy()), result, formula.leaves,
          {formula.text + name, formula.leaves});
  };
  if (!isPair) {
    if (fitsInRecord(&call))
      probeAs(&call, seam.name.str());
    return;
  }
  // sincosf is probed as sinf and cosf.
  auto [before, after] = seam.name.split("sincos");
  for (auto [index, half] : {std::pair(1, "sin"), std::pair(2, "cos")})
    probeAs(IRBuilder<>(spot.before)
                .CreateLoad(formula.leaves[0]->getType(), call.getArgOperand(index)),
            (before + half + after).str());
}

void Tracer::probeWatched(CallInst &watcher) {
  Value *operand = watcher.getArgOperand(1);
  probe({&watcher, placeOf(watcher)}, watcher.getFnAttr(nameAttribute).getValueAsString(),
        Policy().with(Setting::NvidiaBits, hasNvidiaBitsCode(module)), watcher.getArgOperand(0),
        operand, {"0 " + watcher.getFnAttr(functionAttribute).getValueAsString().str(), {operand}});
  watcher.eraseFromParent();
}

void Tracer::probeOutput(Instruction &store, Value *value) {
  IRBuilder<> builder(&store);
  auto *vector = dyn_cast<FixedVectorType>(value->getType());
  for (unsigned lane = 0; lane < (vector ? vector->getNumElements() : 1); ++lane) {
    Value *scalar = vector ? builder.CreateExtractElement(value, lane) : value;
    std::string type(1, typeLetter(scalar));
    Value *site = addSite(placeOf(store), json::Object{{"name", "store"}, {"types", type}});
    builder.CreateCall(declareProbe(module), {site, builder.getInt32(0), scalar});
  }
}

void Tracer::probeInstruction(Instruction &instruction) {
  auto *call = dyn_cast<CallInst>(&instruction);
  if (isRoundingAtomic(instruction))
    atomics.emplace_back(&instruction);
  if (Value *output = outputOf(instruction))
    probeOutput(instruction, output);
  else if (std::optional<Operation> operation = matchOperation(&instruction))
    probeOperation(Spot::after(instruction), *operation, &instruction, formulaOf(*operation));
  else if (call && call->hasFnAttr(nameAttribute))
    probeWatched(*call);
  else if (std::optional<MathSeam> seam = seamCalledBy(instruction))
    probeCall(*call, *seam);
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
      {addSite(placeOf(atomic), json::Object{{"name", "atomic"}}),
       builder.getInt32(atomic.getDebugLoc() ? atomic.getDebugLoc().getLine() : 0),
       createComparable(builder, before, true), createComparable(builder, after, true),
       mayFlush ? createBits(builder, term) : builder.getInt64(0), builder.getInt32(mayFlush)});
}

void Tracer::relaxAndProbe(Function &function, function_ref<void()> relax) {
  if (function.getName().contains("__xvcc_trace"))
    return;
  WrittenTrees trees(function);
  relax();
  SmallVector<Instruction *> all(make_pointer_range(instructions(function)));
  SmallVector<WrittenTrees::Root> roots;
  SmallVector<WrittenTrees::Unordered> unordered;
  trees.rebuild(roots, unordered);
  SmallPtrSet<const Value *, 16> probed;
  for (const WrittenTrees::Root &root : roots) {
    std::optional<Operation> now = matchOperation(root.result);
    bool isAsWritten =
        now && now->opcode == root.operation.opcode && now->operands == root.operation.operands;
    probeOperation({root.before, root.place}, root.operation, root.result,
                   isAsWritten ? formulaOf(*now) : root.formula);
    if (isAsWritten)
      probed.insert(root.result);
  }
  for (const WrittenTrees::Unordered &each : unordered) {
    noteAssumptions(each.place, each.policy);
    if (each.isRegroupable)
      mark({each.before, each.place}, "reduction", ReductionMark);
  }
  for (Instruction *instruction : all)
    if (!probed.contains(instruction))
      probeInstruction(*instruction);
  if (function.getCallingConv() != CallingConv::PTX_Kernel)
    return;
  const DISubprogram *source = function.getSubprogram();
  std::string place =
      source ? (sys::path::filename(source->getFilename()) + ":" + Twine(source->getLine())).str()
             : "";
  mark({&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca(), json::fixUTF8(place)},
       function.getName(), KernelMark);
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
  record.resize(3 + Formula::mostLeaves, builder.getInt64(0));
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

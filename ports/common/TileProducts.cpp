#include "ports/common/TileProducts.h"

#include <llvm/IR/Module.h>
#include <llvm/Support/ScopedPrinter.h>

using namespace llvm;

namespace xvcc {
namespace {

constexpr StringLiteral prefix = "xvcc.tile.";

} // namespace

Value *createTileProduct(IRBuilderBase &builder, const TileProduct &product) {
  Type *sums = product.c->getType();
  FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      prefix.str() + to_string(*sums->getScalarType()), sums, builder.getInt32Ty(),
      product.a->getType(), product.b->getType(), sums);
  auto *function = cast<Function>(callee.getCallee());
  function->setDoesNotAccessMemory();
  for (auto attribute :
       {Attribute::Convergent, Attribute::NoUnwind, Attribute::WillReturn, Attribute::NoCallback})
    function->addFnAttr(attribute);
  // Merging two calls would make a variable of the format.
  function->addFnAttr(Attribute::NoMerge);
  return builder.CreateCall(
      callee, {builder.getInt32(product.format.bits()), product.a, product.b, product.c});
}

std::optional<TileProduct> tileProductOf(const Value &value) {
  const auto *call = dyn_cast<CallInst>(&value);
  if (!call || !call->getCalledOperand()->getName().starts_with(prefix) || call->isIndirectCall())
    return std::nullopt;
  return TileProduct{TileFormat::from(cast<ConstantInt>(call->getArgOperand(0))->getZExtValue()),
                     call->getArgOperand(1), call->getArgOperand(2), call->getArgOperand(3)};
}

SmallVector<CallInst *> callsOfTileProducts(Module &module) {
  SmallVector<CallInst *> calls;
  for (Function &function : module)
    if (function.getName().starts_with(prefix))
      for (User *user : function.users())
        calls.push_back(cast<CallInst>(user));
  return calls;
}

} // namespace xvcc

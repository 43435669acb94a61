// Fuses products into sums, as nvcc and ptxas do one after the other, but before the target is
// known. The back ends fuse nothing more.
//
//   %p = fmul float %a, %b
//   %q = fmul float %c, %d                %q = fmul float %c, %d
//   %s = fsub float %p, %q                %n = fneg float %q
//                                         %s = call float @llvm.fma.f32(%a, %b, %n)
#include "flags/passes/FusedSum.h"
#include "flags/passes/Passes.h"
#include "flags/passes/Probes.h"
#include "flags/passes/SumGraph.h"

using namespace llvm;

namespace xvcc {
namespace {

constexpr size_t mostSumsForNvcc = 4;

/// The other term becomes an addend, so its product must be computed after all.
void choose(Sum &sum, const Term &term) {
  sum.fused = &term;
  if (Product *other = sum.terms[&term == sum.terms.data() ? 1 : 0].product)
    other->isNeeded = true;
}

bool nvccCanFuse(const Product *product) {
  if (!product || product->isNeeded || product->isQuotient ||
      product->sums.size() > mostSumsForNvcc)
    return false;
  return all_of(product->sums, [&](const Sum *sum) {
    return sum->form == Sum::Addition && sum->place.nvccBlock == product->place.nvccBlock &&
           none_of(sum->terms, [&](const Term &term) {
             return term.product == product && term.isHiddenFromNvcc;
           });
  });
}

/// nvcc goes from the last sum to the first. It leaves differences and quotients to ptxas.
void fuseAsNvcc(SumGraph &graph) {
  for (Sum &sum : reverse(graph.sums))
    for (const Term &term : sum.terms)
      if (!sum.fused && nvccCanFuse(term.product))
        choose(sum, term);
  for (Product &product : graph.products)
    erase_if(product.sums, [](const Sum *sum) { return sum->fused; });
}

/// nvcc writes x·2 as x + x, unless it fuses that product itself.
bool isDoubling(const Product &product) {
  return !product.isQuotient && doubles(product.operation);
}

/// Under ftz, a negation or a copy of a product is an addition of -0. ptxas fuses the product into
/// that, and then into each sum that takes the result, wherever that is and whatever else does.
bool isRepeatedFreely(const Product &product) {
  if (!product.operation.flushes())
    return false;
  bool hasNegation = any_of(product.operation.operands, IsaPred<UnaryOperator>) ||
                     all_of(realUses(*product.operation.instruction),
                            [](const Use &use) { return isa<UnaryOperator>(use.getUser()); });
  // Any other sum takes the product itself, with a sign.
  auto takesNegation = [&](const Sum *sum) {
    return sum->form == Sum::NegatedDifference && sum->terms[1].product != &product;
  };
  return product.isOnlyCopied || (hasNegation && all_of(product.sums, takesNegation));
}

bool ptxasCanFuseAllUses(const Product &product) {
  return !product.isNeeded && all_of(product.sums, [&](const Sum *sum) {
    return sum->terms[0].product != sum->terms[1].product &&
           (product.hasFixedFactor || sum->place.ptxasBlock == product.place.ptxasBlock);
  });
}

size_t countUsesInPtx(const Product &product) {
  // Four in the unrolled loop, and one in its remainder.
  constexpr size_t usesInLoop = 5;
  size_t count = 0;
  for (const Sum *sum : product.sums)
    count += sum->place.loopDepth > product.place.loopDepth ? usesInLoop : 1;
  return count;
}

/// ptxas first fuses the products with one use. Then come the shared ones, the less shared first.
void fuseAsPtxas(SumGraph &graph) {
  constexpr size_t never = SIZE_MAX;
  DenseSet<const Product *> repeatedFreely;
  DenseMap<const Product *, size_t> usesOfOthers;
  for (const Product &product : graph.products) {
    if (isDoubling(product))
      continue;
    if (isRepeatedFreely(product))
      repeatedFreely.insert(&product);
    else if (ptxasCanFuseAllUses(product))
      usesOfOthers[&product] = countUsesInPtx(product);
  }
  auto usesOf = [&](const Term &term) -> size_t {
    if (repeatedFreely.contains(term.product))
      return 1;
    return term.product && !term.product->isNeeded ? usesOfOthers.lookup_or(term.product, never)
                                                   : never;
  };
  for (size_t mostUses : {size_t{1}, never - 1}) {
    for (Sum &sum : graph.sums) {
      const Term &best = sum.terms[usesOf(sum.terms[1]) < usesOf(sum.terms[0]) ? 1 : 0];
      if (!sum.fused && usesOf(best) <= mostUses)
        choose(sum, best);
    }
  }
}

} // namespace

void fuse(Function &function, const Quotients &quotients, const Decisions &decisions) {
  SumGraph graph(function, quotients);
  fuseAsNvcc(graph);
  fuseAsPtxas(graph);
  SmallVector<FusedSum> choices;
  for (const Sum &sum : graph.sums)
    if (const Term *term = sum.fused)
      choices.push_back(
          {sum.instruction, term->product->operation.instruction, term->position, term->isNegated});
  fuseSums(choices, decisions);
}

} // namespace xvcc

// `a[i + 1]` need not follow `a[i]`, since a 32-bit index may wrap. It does if `i` is even. So an
// address is split into terms, and each of them must be aligned by itself.
#include "ports/nvidia/Windows.h"

#include "ports/nvidia/Memories.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/NVPTXAddrSpace.h>

#include <map>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc {
namespace {

constexpr int64_t widest = 16, narrowest = 4;
constexpr unsigned mostInstructionsPassed = 1000;
constexpr int mostAddressDepth = 12;

bool isAlignedSharedArray(const Value *pointer) {
  const auto *array = dyn_cast<GlobalVariable>(pointer->stripPointerCasts());
  return array && array->getAddressSpace() == NVPTXAS::ADDRESS_SPACE_SHARED &&
         array->getAlign().valueOrOne() >= widest;
}

bool isInAlignedSharedArray(const Instruction &access) {
  return isPlainAccess(access) &&
         isAlignedSharedArray(getUnderlyingObject(getLoadStorePointerOperand(&access)));
}

bool isMadeOfBits(const Instruction &access) {
  Type *type = getLoadStoreType(&access);
  return type->isPointerTy() || ((type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy()) &&
                                 access.getDataLayout().typeSizeEqualsStoreSize(type));
}

std::pair<Instruction *, Instruction *> firstAndLastOf(ArrayRef<Instruction *> accesses) {
  auto [first, last] = std::ranges::minmax(accesses, std::mem_fn(&Instruction::comesBefore));
  return {first, last};
}

/// Loads join at the first of them, and stores at the last.
bool canJoin(ArrayRef<Instruction *> accesses, AAResults &aliases) {
  auto [first, last] = firstAndLastOf(accesses);
  bool areLoads = isa<LoadInst>(first);
  unsigned passed = 0;
  for (Instruction *other = first; other != last; other = other->getNextNode()) {
    auto blocks = [&](Instruction *access) {
      return other->comesBefore(access) == areLoads && areOrdered(*access, *other, aliases);
    };
    if (++passed > mostInstructionsPassed ||
        (other->mayReadOrWriteMemory() && !is_contained(accesses, other) &&
         any_of(accesses, blocks)))
      return false;
  }
  return true;
}

uint64_t constantTermOf(const SCEV *sum) {
  if (const auto *constant = dyn_cast<SCEVConstant>(sum))
    return constant->getAPInt().getSExtValue();
  if (const auto *counter = dyn_cast<SCEVAddRecExpr>(sum))
    return constantTermOf(counter->getStart());
  uint64_t total = 0;
  if (isa<SCEVAddExpr>(sum))
    for (const SCEV *term : sum->operands())
      total += constantTermOf(term);
  return total;
}

/// Whether it changes by less than a window from lane to lane, or from one round to the next.
bool isSeldomAligned(const SCEV *residue) {
  if (const auto *counter = dyn_cast<SCEVAddRecExpr>(residue))
    return isa<SCEVConstant>(counter->getOperand(1)) || isSeldomAligned(counter->getStart());
  if (isa<SCEVAddExpr>(residue))
    return any_of(residue->operands(),
                  [](auto term) { return !isa<SCEVConstant>(term) && isSeldomAligned(term); });
  if (isa<SCEVMulExpr>(residue) && residue->operands().size() == 2 &&
      isa<SCEVConstant>(residue->operands()[0]))
    return isSeldomAligned(residue->operands()[1]);
  const auto *value = dyn_cast<SCEVUnknown>(residue);
  return isa<SCEVConstant>(residue) ||
         (value && match(value->getValue(), m_Intrinsic<Intrinsic::nvvm_read_ptx_sreg_tid_x>()));
}

/// The sum of each term's `scale * value`, and of a constant. All of it is modulo 2^64.
struct Address {
  struct Term {
    const SCEV *value;
    /// 0 for an array that is known to be aligned.
    uint64_t scale;
    /// How a narrow value is widened.
    bool isSigned;
    /// Whether it is the one narrow term whose low bits are in `narrowOffset`.
    bool hasOffset;
    auto operator<=>(const Term &) const = default;
  };
  SmallVector<Term, 4> terms;
  uint64_t constant = 0;
  /// In bytes. Two of these are as far apart as they seem only within an aligned window.
  int64_t narrowOffset = 0;
};

class AddressSplitter {
public:
  AddressSplitter(Instruction &access, ScalarEvolution &evolution)
      : layout(access.getDataLayout()), evolution(evolution) {
    add(getLoadStorePointerOperand(&access), 1, 0);
  }

  Address address;

private:
  void add(Value *value, uint64_t scale, int depth) {
    Value *left = nullptr, *right = nullptr;
    uint64_t number = 0;
    SmallMapVector<Value *, APInt, 4> indices;
    APInt offset(64, 0);
    auto *element = dyn_cast<GEPOperator>(value);
    if (depth == mostAddressDepth || value->getType()->getScalarSizeInBits() % 64 != 0) {
      addTerm(value, scale, /*isSigned=*/true);
      return;
    }
    if (value->getType()->isPointerTy() && isAlignedSharedArray(value)) {
      address.terms.push_back({evolution.getSCEV(value), /*scale=*/0, false, false});
    } else if (element && element->collectOffset(layout, 64, indices, offset)) {
      address.constant += offset.getZExtValue();
      add(element->getPointerOperand(), 1, depth + 1);
      for (auto &[index, size] : indices)
        add(index, size.getZExtValue(), depth + 1);
    } else if (match(value, m_ConstantInt(number))) {
      address.constant += scale * number;
    } else if (match(value, m_AddLike(m_Value(left), m_Value(right)))) {
      add(left, scale, depth + 1);
      add(right, scale, depth + 1);
    } else if (match(value, m_Shl(m_Value(left), m_ConstantInt(number))) && number < 64) {
      add(left, scale << number, depth + 1);
    } else if (match(value, m_ZExtOrSExt(m_Value(left))) && left->getType()->isIntegerTy(32)) {
      addTerm(left, scale, match(value, m_SExtLike(m_Value())));
    } else {
      addTerm(value, scale, /*isSigned=*/true);
    }
  }

  void addTerm(Value *value, uint64_t scale, bool isSigned) {
    const SCEV *sum = evolution.getSCEV(value);
    Type *type = evolution.getEffectiveSCEVType(value->getType());
    uint64_t split = constantTermOf(sum);
    bool hasOffset = type->isIntegerTy(32) && has_single_bit(scale) && scale < widest &&
                     none_of(address.terms, std::mem_fn(&Address::Term::hasOffset));
    if (type->isIntegerTy(64)) {
      address.constant += scale * split;
    } else if (hasOffset) {
      split %= widest / scale;
      address.narrowOffset = static_cast<int64_t>(scale * split);
    } else {
      split = 0;
    }
    address.terms.push_back({evolution.getMinusSCEV(sum, evolution.getConstant(type, split)), scale,
                             isSigned, hasOffset});
  }

  const DataLayout &layout;
  ScalarEvolution &evolution;
};

class WindowFinder {
public:
  WindowFinder(Function &function, FunctionAnalysisManager &analyses)
      : evolution(analyses.getResult<ScalarEvolutionAnalysis>(function)),
        aliases(analyses.getResult<AAManager>(function)) {}

  void findIn(BasicBlock &block) {
    // By the terms, the direction, the size and the 16 bytes.
    using Key = std::tuple<std::vector<Address::Term>, unsigned, int64_t, uint64_t>;
    std::map<Key, size_t> numbers;
    std::vector<Group> groups;
    accesses.clear();
    for (Instruction &access : block) {
      if (!(isPlainGlobalAccess(access) || isInAlignedSharedArray(access)) || !isMadeOfBits(access))
        continue;
      accesses.push_back(&access);
      Address address = AddressSplitter(access, evolution).address;
      Key key{{address.terms.begin(), address.terms.end()},
              access.getOpcode(),
              bytesOf(access),
              address.constant / widest};
      sort(std::get<0>(key));
      auto [entry, isNew] = numbers.try_emplace(key, groups.size());
      if (isNew)
        groups.push_back({address.terms, {}});
      groups[entry->second].members.push_back(
          {static_cast<int64_t>(address.constant % widest) + address.narrowOffset,
           accesses.size() - 1, address.narrowOffset});
    }
    for (Group &group : groups) {
      sort(group.members);
      split(group.terms, group.members, 0, widest);
    }
  }

  SmallVector<Window> windows;

private:
  struct Member {
    int64_t offset;
    size_t position;
    int64_t narrowOffset;
    auto operator<=>(const Member &) const = default;
  };
  struct Group {
    SmallVector<Address::Term, 4> terms;
    SmallVector<Member> members;
  };

  /// Takes the `width` bytes from `start` on as one window, or else tries each half.
  void split(ArrayRef<Address::Term> terms, ArrayRef<Member> members, int64_t start,
             int64_t width) {
    if (members.empty() || width < narrowest)
      return;
    Window window{
        map_to_vector<4>(members, [&](auto each) { return accesses[each.position]; }), width, {}};
    if (fill(members, start, width) && canJoin(window.accesses, aliases)) {
      for (const Address::Term &term : terms)
        if (term.scale % width != 0)
          if (const SCEV *residue = residueOf(lowBitsOf(term), width); !residue->isZero())
            window.residues.push_back(residue);
      if (getLoadStoreAlignment(window.accesses.front()) < width &&
          none_of(window.residues, isSeldomAligned))
        windows.push_back(window);
      return;
    }
    auto isLow = [&](const Member &member) { return member.offset < start + width / 2; };
    split(terms, members.take_while(isLow), start, width / 2);
    split(terms, members.drop_while(isLow), start + width / 2, width / 2);
  }

  bool fill(ArrayRef<Member> members, int64_t start, int64_t width) const {
    int64_t next = start;
    for (const Member &member : members) {
      if (member.offset != next ||
          member.narrowOffset / width != members.front().narrowOffset / width)
        return false;
      next += bytesOf(*accesses[member.position]);
    }
    return next == start + width;
  }

  const SCEV *lowBitsOf(const Address::Term &term) {
    Type *word = Type::getInt32Ty(evolution.getContext());
    const SCEV *value = term.value;
    if (value->getType()->isPointerTy())
      value = evolution.getPtrToIntExpr(value, word);
    return evolution.getMulExpr(evolution.getTruncateOrSignExtend(value, word),
                                evolution.getConstant(word, Lo_32(term.scale)));
  }

  /// `sum` without the terms that are multiples of `width`.
  const SCEV *residueOf(const SCEV *sum, int64_t width) {
    auto isMultiple = [&](const SCEV *term) {
      return evolution.getMinTrailingZeros(term) >= Log2_64(width);
    };
    if (isMultiple(sum))
      return evolution.getZero(sum->getType());
    if (const auto *counter = dyn_cast<SCEVAddRecExpr>(sum);
        counter && counter->isAffine() && isMultiple(counter->getOperand(1)))
      return residueOf(counter->getStart(), width);
    if (!isa<SCEVAddExpr>(sum))
      return sum;
    auto terms = map_to_vector(sum->operands(), [&](auto term) { return residueOf(term, width); });
    return evolution.getAddExpr(terms);
  }

  ScalarEvolution &evolution;
  AAResults &aliases;
  SmallVector<Instruction *> accesses;
};

} // namespace

unsigned Window::savedAccesses() const {
  return width / getLoadStoreAlignment(accesses.front()).value() - 1;
}

void Window::join(AAResults &aliases) const {
  Instruction &lowest = *accesses.front();
  setLoadStoreAlignment(&lowest, Align(width));
  // Other windows have moved since this one was found.
  if (accesses.size() == 1 || !canJoin(accesses, aliases))
    return;
  auto [first, last] = firstAndLastOf(accesses);
  Instruction *place = isa<LoadInst>(lowest) ? first : last;
  IRBuilder<> builder(place);
  Value *address = builder.CreatePtrAdd(
      getLoadStorePointerOperand(place),
      builder.getInt64((accesses.begin() - find(accesses, place)) * bytesOf(lowest)));
  Type *part = getLoadStoreType(&lowest);
  if (part->isVectorTy() ||
      any_of(accesses, [&](auto each) { return getLoadStoreType(each) != part; }))
    part = builder.getIntNTy(8 * bytesOf(lowest));
  auto *type = FixedVectorType::get(part, accesses.size());
  Instruction *whole = nullptr;
  if (isa<LoadInst>(lowest)) {
    whole = builder.CreateAlignedLoad(type, address, Align(width));
    for (auto [index, load] : enumerate(accesses))
      load->replaceAllUsesWith(builder.CreateBitOrPointerCast(
          builder.CreateExtractElement(whole, index), load->getType()));
  } else {
    Value *parts = PoisonValue::get(type);
    for (auto [index, store] : enumerate(accesses))
      parts = builder.CreateInsertElement(
          parts, builder.CreateBitOrPointerCast(store->getOperand(0), part), index);
    whole = builder.CreateAlignedStore(parts, address, Align(width));
  }
  propagateMetadata(whole, to_vector_of<Value *>(accesses));
  for (Instruction *access : accesses)
    access->eraseFromParent();
}

SmallVector<Window> findWindows(ArrayRef<BasicBlock *> blocks, FunctionAnalysisManager &analyses) {
  WindowFinder finder(*blocks.front()->getParent(), analyses);
  for (BasicBlock *block : blocks)
    finder.findIn(*block);
  return finder.windows;
}

} // namespace xvcc

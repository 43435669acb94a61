// Loads, stores, atomics and fences. Advice for the caches is dropped.
#include "compat/ptx/Instructions.h"
#include "ports/common/GridConstants.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace xvcc::ptx {
namespace {

constexpr StringLiteral storedTypes = "b32 b64 b16 b8 u32 u64 u16 u8 s32 s64 s16 s8 f32 f64";
constexpr StringLiteral spaces = "global shared shared::cta shared::cluster const local";

unsigned numberOf(StringRef space) {
  return StringSwitch<unsigned>(space)
      .Case("global", 1)
      .StartsWith("shared", 3)
      .Case("const", 4)
      .Case("local", 5)
      .Default(0);
}

/// `position` is that of the operand which `.L2::cache_hint` adds.
void dropCacheAdvice(Emitter &e, size_t position) {
  if (e.take("L2::cache_hint"))
    e.operand(position);
  e.dropHints("L1::");
  e.dropHints("L2::");
}

SyncScope::ID takeScope(Emitter &e, StringRef whenAbsent) {
  StringRef scope = e.takeAny("cta cluster gpu gl sys");
  scope = scope.empty() ? whenAbsent : scope;
  return scope == "sys"
             ? SyncScope::System
             : e.ir.getContext().getOrInsertSyncScopeID(scope == "cta" ? "block" : "device");
}

AtomicOrdering orderingOf(StringRef semantics, AtomicOrdering whenAbsent) {
  return StringSwitch<AtomicOrdering>(semantics)
      .Case("relaxed", AtomicOrdering::Monotonic)
      .Case("acquire", AtomicOrdering::Acquire)
      .Case("release", AtomicOrdering::Release)
      .Case("acq_rel", AtomicOrdering::AcquireRelease)
      .Case("sc", AtomicOrdering::SequentiallyConsistent)
      .Default(whenAbsent);
}

unsigned takeElementCount(Emitter &e) {
  return StringSwitch<unsigned>(e.takeAny("v2 v4 v8"))
      .Case("v2", 2)
      .Case("v4", 4)
      .Case("v8", 8)
      .Default(1);
}

/// What a load and a store have in common. A vector is one access, so that no other thread sees
/// half of it.
struct Access {
  Type type;
  unsigned count;
  Value *address;
  llvm::Type *whole;
  Align alignment;
  bool isVolatile;
  AtomicOrdering ordering;
  SyncScope::ID scope;

  Access(Emitter &e, size_t addressPosition, StringRef semantics) {
    type = e.takeType(storedTypes);
    count = takeElementCount(e);
    address = addressAt(e, addressPosition, e.takeAny(spaces));
    whole = FixedVectorType::get(e.ir.getIntNTy(type.width), count);
    alignment = Align(type.width * count / 8);
    ordering = orderingOf(e.takeAny(semantics), AtomicOrdering::NotAtomic);
    scope = takeScope(e, "sys");
    // Programs poll with `asm volatile`, but not through the hints that keep or stream a line.
    bool isStreamed = !e.takeAny("ca cs lu nc wb").empty();
    isVolatile = !e.takeAny("cg cv wt volatile").empty() || (e.isVolatile && !isStreamed);
    e.takeAny("weak nc");
    dropCacheAdvice(e, 2);
  }

  /// LLVM has no atomic vectors, so an ordered access is a volatile one beside a fence.
  void fenceIf(Emitter &e, AtomicOrdering wanted) const {
    if (ordering == wanted)
      e.ir.CreateFence(ordering, scope);
  }
  bool needsVolatile() const { return isVolatile || ordering != AtomicOrdering::NotAtomic; }
  llvm::Type *transferred() const { return count == 1 ? whole->getScalarType() : whole; }
};

void load(Emitter &e) {
  Access access(e, 1, "relaxed acquire");
  Value *loaded = e.ir.CreateAlignedLoad(access.transferred(), access.address, access.alignment,
                                         access.needsVolatile());
  access.fenceIf(e, AtomicOrdering::Acquire);
  for (auto [index, element] : enumerate(e.elements(0, access.count)))
    e.write(element, access.count == 1 ? loaded : e.ir.CreateExtractElement(loaded, index),
            Fit::OrWider, access.type.isSigned());
}

void store(Emitter &e) {
  Access access(e, 0, "relaxed release");
  Value *stored = PoisonValue::get(access.transferred());
  for (auto [index, element] : enumerate(e.elements(1, access.count))) {
    Value *bits = e.ir.CreateBitCast(e.read(element, access.type, Fit::OrWider),
                                     access.whole->getScalarType());
    stored = access.count == 1 ? bits : e.ir.CreateInsertElement(stored, bits, index);
  }
  access.fenceIf(e, AtomicOrdering::Release);
  e.ir.CreateAlignedStore(stored, access.address, access.alignment, access.needsVolatile());
}

AtomicRMWInst::BinOp updateOf(StringRef operation, Type type) {
  return StringSwitch<AtomicRMWInst::BinOp>(operation)
      .Case("add", type.isFloat() ? AtomicRMWInst::FAdd : AtomicRMWInst::Add)
      .Case("and", AtomicRMWInst::And)
      .Case("or", AtomicRMWInst::Or)
      .Case("xor", AtomicRMWInst::Xor)
      .Case("inc", AtomicRMWInst::UIncWrap)
      .Case("dec", AtomicRMWInst::UDecWrap)
      .Case("min", type.isSigned() ? AtomicRMWInst::Min : AtomicRMWInst::UMin)
      .Case("max", type.isSigned() ? AtomicRMWInst::Max : AtomicRMWInst::UMax)
      .Default(AtomicRMWInst::Xchg);
}

/// A pair's sums are atomic each by itself.
void addShortFloats(Emitter &e, Type type, size_t first, Value *address, AtomicOrdering ordering,
                    SyncScope::ID scope) {
  e.takeOne("noftz");
  llvm::Type *real = type.kind == Type::Kind::Half ? e.ir.getHalfTy() : e.ir.getBFloatTy();
  SmallVector<Value *, 2> lanes = readShortFloats(e, first + 1, type, false);
  for (auto [index, lane] : enumerate(lanes))
    lane = e.ir.CreateBitCast(
        e.ir.CreateAtomicRMW(AtomicRMWInst::FAdd, e.ir.CreateConstGEP1_32(real, address, index),
                             e.ir.CreateBitCast(lane, real), std::nullopt, ordering, scope),
        lane->getType());
  if (first == 1)
    writeShortFloats(e, lanes);
}

/// `red` is `atom` without the result.
void atomic(Emitter &e) {
  size_t first = e.opcode == "atom" ? 1 : 0;
  Type type = e.takeType("b32 b64 b16 u32 u64 s32 s64 f32 f64 f16 f16x2 bf16 bf16x2");
  StringRef operation =
      e.takeOne(type.isReal() ? "add" : "add and or xor inc dec min max exch cas");
  Value *address = addressAt(e, first, e.takeAny(spaces));
  AtomicOrdering ordering =
      orderingOf(e.takeAny("relaxed acquire release acq_rel"), AtomicOrdering::Monotonic);
  SyncScope::ID scope = takeScope(e, "gpu");
  unsigned count = type == f32 ? takeElementCount(e) : 1;
  dropCacheAdvice(e, first + 2);
  if (type.isShortFloat())
    return addShortFloats(e, type, first, address, ordering, scope);

  SmallVector<Value *> before;
  for (auto [index, element] : enumerate(e.elements(first + 1, count))) {
    Value *place = e.ir.CreateConstGEP1_32(e.typeOf(type), address, index);
    Value *value = e.read(element, type);
    if (operation == "cas") {
      Value *outcome =
          e.ir.CreateAtomicCmpXchg(place, value, e.read(first + 2, type), std::nullopt, ordering,
                                   AtomicCmpXchgInst::getStrongestFailureOrdering(ordering), scope);
      before.push_back(e.ir.CreateExtractValue(outcome, 0));
    } else {
      before.push_back(e.ir.CreateAtomicRMW(updateOf(operation, type), place, value, std::nullopt,
                                            ordering, scope));
    }
  }
  if (first == 1)
    for (auto [destination, value] : zip(e.elements(0, count), before))
      e.write(destination, value);
}

void fence(Emitter &e) {
  // These order asynchronous copies, which are plain accesses here.
  if (e.take("proxy")) {
    e.takeOne("async");
    e.takeAny("global shared::cta shared::cluster");
    return;
  }
  e.take("mbarrier_init");
  AtomicOrdering whenAbsent = e.opcode == "membar" ? AtomicOrdering::SequentiallyConsistent
                                                   : AtomicOrdering::AcquireRelease;
  e.ir.CreateFence(orderingOf(e.takeAny("sc acq_rel acquire release"), whenAbsent),
                   takeScope(e, "sys"));
}

void convertAddress(Emitter &e) {
  Type type = e.takeType("u64");
  // A parameter has only its generic address here.
  if (e.take("param")) {
    e.take("to");
    return e.write(e.read(1, type));
  }
  unsigned space = numberOf(e.takeOne(spaces));
  if (!e.take("to"))
    return e.write(e.pointer(e.operand(1), space));
  if (space == 1)
    return e.write(e.read(1, type));
  e.write(e.ir.CreateAddrSpaceCast(e.pointer(e.operand(1), 0), e.ir.getPtrTy(space)));
}

void testSpace(Emitter &e) {
  if (e.take("param")) {
    auto *call = cast<CallInst>(
        e.callLibrary(gridConstantTest, e.ir.getInt1Ty(), {e.pointer(e.operand(1), 0)}));
    call->getCalledFunction()->setOnlyReadsMemory();
    return e.write(call);
  }
  e.write(
      e.callNvvm("isspacep." + e.takeOne(spaces).split(':').first, {e.pointer(e.operand(1), 0)}));
}

void prefetch(Emitter &e) {
  e.takeAny("L1 L2");
  e.dropHints("L2::");
  addressAt(e, 0, e.takeAny(spaces));
}

} // namespace

Value *addressAt(Emitter &e, size_t position, StringRef space) {
  if (e.operand(position).kind != Operand::Kind::Address)
    e.failAsMalformed("needs an address in brackets");
  return e.pointer(e.operand(position), numberOf(space));
}

Translation findMemoryAccess(StringRef opcode) {
  return StringSwitch<Translation>(opcode)
      .Cases({"ld", "ldu"}, load)
      .Case("st", store)
      .Cases({"atom", "red"}, atomic)
      .Cases({"membar", "fence"}, fence)
      .Case("cvta", convertAddress)
      .Case("isspacep", testSpace)
      .Cases({"prefetch", "prefetchu"}, prefetch)
      .Default(nullptr);
}

} // namespace xvcc::ptx

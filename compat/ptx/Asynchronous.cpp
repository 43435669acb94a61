// Asynchronous copies, which are made at once, and the mbarrier objects that wait for them and for
// other threads. There are no clusters here, so a cluster's shared memory is the block's.
#include "compat/ptx/Instructions.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace xvcc::ptx {
namespace {

constexpr StringLiteral sharedSpaces = "shared shared::cta shared::cluster";

/// An mbarrier's 64 bits, from the lowest: the arrivals that are pending, those that each phase
/// expects, the phase's parity, and the bytes that are pending, which may be negative.
class Barrier {
public:
  Barrier(Emitter &e, Value *address)
      : ir(e.ir), address(address), scope(ir.getContext().getOrInsertSyncScopeID("block")) {}

  void initialize(Value *count) {
    ir.CreateAlignedStore(ir.CreateOr(field(count, 0), field(count, expectedShift)), address,
                          Align(8));
  }

  /// Ends the phase if nothing is left pending. Returns the state before.
  Value *update(Value *arrivals, Value *moreBytes, bool drops = false) {
    Value *change = ir.CreateSub(field(moreBytes, bytesShift), field(arrivals, 0));
    if (drops)
      change = ir.CreateSub(change, field(arrivals, expectedShift));
    Value *before = add(change);
    Value *after = ir.CreateAdd(before, change);
    Value *isComplete = ir.CreateIsNull(ir.CreateAnd(after, countMask | ~0ULL << bytesShift));

    Value *parity = ir.CreateAnd(after, parityBit);
    Value *restart = ir.CreateAdd(pendingOf(ir.CreateLShr(after, expectedShift)),
                                  ir.CreateSub(ir.CreateXor(parity, parityBit), parity));
    // With no branch, lanes that run in step can't start to wait before this.
    add(ir.CreateSelect(isComplete, restart, ir.getInt64(0)));
    return before;
  }

  Value *parity() {
    LoadInst *state = ir.CreateAlignedLoad(ir.getInt64Ty(), address, Align(8), /*isVolatile=*/true);
    state->setAtomic(AtomicOrdering::Acquire, scope);
    return parityOf(state);
  }

  Value *parityOf(Value *state) { return ir.CreateIsNotNull(ir.CreateAnd(state, parityBit)); }
  Value *pendingOf(Value *state) { return ir.CreateAnd(state, countMask); }

private:
  static constexpr unsigned expectedShift = 20, bytesShift = 41;
  static constexpr uint64_t countMask = (1 << expectedShift) - 1, parityBit = 1ULL << 40;

  Value *field(Value *count, unsigned shift) {
    return ir.CreateShl(ir.CreateSExt(count, ir.getInt64Ty()), shift);
  }
  Value *add(Value *change) {
    return ir.CreateAtomicRMW(AtomicRMWInst::Add, address, change, Align(8),
                              AtomicOrdering::AcquireRelease, scope);
  }

  IRBuilder<> &ir;
  Value *address;
  SyncScope::ID scope;
};

Barrier barrierAt(Emitter &e, size_t position) {
  return {e, addressAt(e, position, e.takeAny(sharedSpaces))};
}

void arrive(Emitter &e, bool drops) {
  e.take("noComplete");
  Value *one = e.ir.getInt32(1);
  Value *amount = e.operandCount() > 2 ? e.read(2, u32) : one;
  Barrier barrier = barrierAt(e, 1);
  e.write(e.take("expect_tx") ? barrier.update(one, amount, drops)
                              : barrier.update(amount, e.ir.getInt32(0), drops));
}

void testPhase(Emitter &e) {
  Barrier barrier = barrierAt(e, 1);
  Value *awaited = e.take("parity") ? e.ir.CreateTrunc(e.read(2, u32), e.ir.getInt1Ty())
                                    : barrier.parityOf(e.read(2, u64));
  // How long try_wait may wait, at most.
  if (e.operandCount() > 3)
    e.read(3, u32);
  e.write(e.ir.CreateICmpNE(barrier.parity(), awaited));
}

void useBarrier(Emitter &e) {
  StringRef operation = e.takeOne(
      "init inval arrive arrive_drop test_wait try_wait expect_tx complete_tx pending_count");
  e.takeType("b64");
  e.takeAny("relaxed acquire release");
  e.takeAny("cta cluster");
  if (operation.starts_with("arrive"))
    return arrive(e, operation == "arrive_drop");
  if (operation.ends_with("_wait"))
    return testPhase(e);
  if (operation == "pending_count")
    return e.write(e.ir.CreateTrunc(Barrier(e, nullptr).pendingOf(e.read(1, u64)), e.typeOf(u32)));
  Barrier barrier = barrierAt(e, 0);
  if (operation == "init")
    barrier.initialize(e.read(1, u32));
  else if (operation == "expect_tx")
    barrier.update(e.ir.getInt32(0), e.read(1, u32));
  else if (operation == "complete_tx")
    barrier.update(e.ir.getInt32(0), e.ir.CreateNeg(e.read(1, u32)));
}

void copyInBulk(Emitter &e) {
  if (e.take("tensor") || e.take("prefetch"))
    return e.failAsUntranslatable();
  constexpr StringLiteral spaces = "global shared::cta shared::cluster";
  Value *to = addressAt(e, 0, e.takeOne(spaces));
  Value *from = addressAt(e, 1, e.takeOne(spaces));
  Value *size = e.read(2, u32);
  e.ir.CreateMemCpy(to, Align(16), from, Align(16), size);
  if (e.takeOne("bulk_group mbarrier::complete_tx::bytes") != "bulk_group")
    Barrier(e, addressAt(e, 3, "shared")).update(e.ir.getInt32(0), e.ir.CreateNeg(size));
}

void copy(Emitter &e) {
  e.takeOne("async");
  bool isBulk = e.take("bulk");
  if (!e.takeAny("commit_group wait_all").empty())
    return;
  if (e.take("wait_group")) {
    e.take("read");
    e.read(0, u32);
    return;
  }
  if (e.take("mbarrier")) {
    e.takeOne("arrive");
    e.takeType("b64");
    // Without `noinc`, the arrival only makes up for one that the instruction adds.
    Barrier barrier = barrierAt(e, 0);
    if (e.take("noinc"))
      barrier.update(e.ir.getInt32(1), e.ir.getInt32(0));
    return;
  }
  if (e.take("L2::cache_hint"))
    return e.failAsUntranslatable();
  if (isBulk)
    return copyInBulk(e);
  e.takeOne("ca cg");
  Value *to = addressAt(e, 0, e.takeOne("shared shared::cta"));
  Value *from = addressAt(e, 1, e.takeOne("global"));
  e.dropHints("L2::");
  Value *size = e.read(2, u32);
  if (auto *bytes = dyn_cast<ConstantInt>(size);
      bytes && is_contained({4, 8, 16}, bytes->getSExtValue())) {
    requireAligned(e, to, bytes->getZExtValue());
    if (e.operandCount() == 3)
      requireAligned(e, from, bytes->getZExtValue());
  }
  // What the source lacks is filled with zeros.
  if (e.operandCount() > 3) {
    e.ir.CreateMemSet(to, e.ir.getInt8(0), size, Align(4));
    size = e.read(3, u32);
  }
  e.ir.CreateMemCpy(to, Align(4), from, Align(4), size);
}

} // namespace

Translation findAsynchronous(StringRef opcode) {
  return StringSwitch<Translation>(opcode)
      .Case("cp", copy)
      .Case("mbarrier", useBarrier)
      .Default(nullptr);
}

} // namespace xvcc::ptx

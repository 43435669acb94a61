// What threads do together, and the registers that tell them apart. These become the NVVM
// intrinsics that CUDA's own functions use, which every port lowers.
#include "compat/ptx/Instructions.h"
#include "ports/common/WarpOperations.h"

#include <llvm/ADT/StringSwitch.h>

using namespace llvm;

namespace xvcc::ptx {
namespace {

Value *laneNumber(Emitter &e) { return e.callNvvm("read.ptx.sreg.laneid"); }

void shuffle(Emitter &e) {
  e.takeOne("sync");
  e.takeType("b32");
  StringRef mode = e.takeOne("idx up down bfly");
  Value *distance = e.read(2, u32);
  Value *limits = e.read(3, u32);
  Value *result =
      e.callNvvm("shfl.sync." + mode + ".i32", {e.read(4, u32), e.read(1, u32), distance, limits});
  if (e.operand(0).kind != Operand::Kind::Pair)
    return e.write(result);
  e.writePair(result, createShuffleSource(e.ir, mode, laneNumber(e), distance, limits).isInRange);
}

void vote(Emitter &e) {
  e.takeOne("sync");
  StringRef mode = e.takeOne("all any uni ballot");
  e.takeType(mode == "ballot" ? "b32" : "pred");
  e.write(e.callNvvm("vote." + mode + ".sync", {e.read(2, u32), e.read(1, pred)}));
}

void match(Emitter &e) {
  e.takeOne("sync");
  Type type = e.takeType("b32 b64");
  Value *arguments[] = {e.read(2, u32), e.read(1, type)};
  if (e.takeOne("any all") == "any")
    return e.write(e.callNvvm("match.any.sync.i" + Twine(type.width), arguments));
  Value *outcome = e.callNvvm("match.all.sync.i" + Twine(type.width) + "p", arguments);
  e.writePair(e.ir.CreateExtractValue(outcome, 0), e.ir.CreateExtractValue(outcome, 1));
}

void reduce(Emitter &e) {
  e.takeOne("sync");
  StringRef operation = e.takeOne("add min max and or xor");
  bool isUnsigned = !e.takeType("u32 s32 b32").isSigned() && operation.starts_with("m");
  e.write(e.callNvvm(Twine("redux.sync.") + (isUnsigned ? "u" : "") + operation,
                     {e.read(1, u32), e.read(2, u32)}));
}

void elect(Emitter &e) {
  e.takeOne("sync");
  Value *members = e.callNvvm("vote.ballot.sync", {e.read(1, u32), e.ir.getTrue()});
  Value *leader = e.ir.CreateBinaryIntrinsic(Intrinsic::cttz, members, e.ir.getFalse());
  e.writePair(leader, e.ir.CreateICmpEQ(leader, laneNumber(e)));
}

void activeMask(Emitter &e) {
  e.takeType("b32");
  e.write(e.callNvvm("activemask"));
}

void mapToBlock(Emitter &e) {
  e.take("shared::cluster");
  Type type = e.takeType("u32 u64");
  // A cluster has one block here.
  Value *address = e.read(1, type);
  if (e.opcode == "mapa")
    e.read(2, u32);
  e.write(e.opcode == "mapa" ? address : e.ir.getInt32(0));
}

void barrier(Emitter &e) {
  e.take("cta");
  e.take("aligned");
  if (e.take("cluster")) {
    e.takeAny("relaxed release acquire");
    e.callNvvm("barrier.cluster." + e.takeOne("arrive wait"));
    return;
  }
  bool isForWarp = e.take("warp");
  if (!isForWarp && e.take("red")) {
    StringRef operation = e.takeOne("popc and or");
    e.takeType(operation == "popc" ? "u32" : "pred");
    if (e.operandCount() > 3)
      return e.write(e.callNvvm("barrier.cta.red." + operation + ".count",
                                {e.read(1, u32), e.read(2, u32), e.read(3, pred)}));
    return e.write(e.callNvvm("barrier.cta.red." + operation + ".aligned.all",
                              {e.read(1, u32), e.read(2, pred)}));
  }
  bool waits = e.takeOne(isForWarp ? "sync" : "sync arrive") == "sync";
  if (isForWarp)
    e.callNvvm("bar.warp.sync", {e.read(0, u32)});
  else if (!waits)
    e.callNvvm("barrier.cta.arrive.count", {e.read(0, u32), e.read(1, u32)});
  else if (e.operandCount() > 1)
    e.callNvvm("barrier.cta.sync.count", {e.read(0, u32), e.read(1, u32)});
  else
    e.callNvvm("barrier.cta.sync.aligned.all", {e.read(0, u32)});
}

void sleep(Emitter &e) { e.callNvvm("nanosleep", {e.read(0, e.takeType("u32"))}); }

void stop(Emitter &e) {
  if (e.opcode == "exit")
    e.callNvvm("exit");
  else
    e.ir.CreateIntrinsic(e.opcode == "trap" ? Intrinsic::trap : Intrinsic::debugtrap, {});
}

/// Kernels never overlap on these ports, so one has nothing to wait for.
void orderGrids(Emitter &e) { e.takeOne("wait launch_dependents"); }

} // namespace

Translation findSynchronization(StringRef opcode) {
  return StringSwitch<Translation>(opcode)
      .Case("shfl", shuffle)
      .Case("vote", vote)
      .Case("match", match)
      .Case("redux", reduce)
      .Case("elect", elect)
      .Case("activemask", activeMask)
      .Cases({"bar", "barrier"}, barrier)
      .Cases({"mapa", "getctarank"}, mapToBlock)
      .Case("nanosleep", sleep)
      .Cases({"trap", "brkpt", "exit"}, stop)
      .Case("griddepcontrol", orderGrids)
      .Default(nullptr);
}

Value *readSpecialRegister(Emitter &e, StringRef name) {
  if (!name.consume_front("%"))
    return nullptr;
  auto read = [&](StringRef sreg) { return e.callNvvm("read.ptx.sreg." + sreg); };
  auto [base, axis] = name.split('.');
  if (is_contained({"laneid", "clock", "clock64", "globaltimer", "smid", "nsmid"}, name) ||
      (is_contained({"tid", "ntid", "ctaid", "nctaid", "clusterid", "nclusterid"}, base) &&
       is_contained({"x", "y", "z"}, axis)))
    return read(name);
  if (is_contained({"cluster_ctarank", "cluster_nctarank"}, name) ||
      (is_contained({"cluster_ctaid", "cluster_nctaid"}, base) &&
       is_contained({"x", "y", "z"}, axis)))
    return e.callNvvm("read.ptx.sreg.cluster." + name.split('_').second);
  if (name == "warpid") {
    Value *row = e.ir.CreateAdd(e.ir.CreateMul(read("tid.z"), read("ntid.y")), read("tid.y"));
    return e.ir.CreateLShr(e.ir.CreateAdd(e.ir.CreateMul(row, read("ntid.x")), read("tid.x")), 5);
  }
  if (!name.consume_front("lanemask_") || !is_contained({"eq", "lt", "le", "gt", "ge"}, name))
    return nullptr;
  uint32_t forFirstLane = name == "eq" ? 1 : name == "lt" || name == "ge" ? ~0U : ~1U;
  Value *mask = e.ir.CreateShl(e.ir.getInt32(forFirstLane), laneNumber(e));
  return name.starts_with("l") ? e.ir.CreateNot(mask) : mask;
}

} // namespace xvcc::ptx

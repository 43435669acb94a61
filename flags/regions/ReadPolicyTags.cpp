// Gives each instruction the policy of the last marker before it.
//
//   call void @"xvcc.region.1..."()
//   %p = fmul float %a, %b                 %p = fmul float %a, %b, !xvcc.policy !{i32 1}
//   call void @"xvcc.region.0..."()
//   %s = fadd float %p, %c                 %s = fadd float %p, %c
#include "flags/passes/WrittenPolicy.h"
#include "flags/regions/Markers.h"
#include "flags/regions/Regions.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace xvcc {
namespace {

struct Marker {
  Policy policy;
  unsigned region;
  bool isEntry;
};

class TagReader {
public:
  TagReader(Module &module, Policy filePolicy) : filePolicy(filePolicy) {
    for (Function &function : module) {
      StringRef name = function.getName();
      bool isEntry = name.consume_front(entryMarker);
      if (isEntry || name.consume_front(regionMarker))
        markers.insert({&function, {Region::decode(name).policy, places.addRegion(name), isEntry}});
    }
  }

  PragmaPlaces run() && {
    MapVector<Function *, const Marker *> entries;
    for (auto &[callee, marker] : markers) {
      for (User *call : callee->users()) {
        const Marker *&entry = entries[cast<Instruction>(call)->getFunction()];
        if (marker.isEntry)
          entry = &marker;
      }
    }
    for (auto [function, entry] : entries)
      tagFunction(*function, entry);

    for (Function *callee : make_first_range(markers)) {
      while (!callee->use_empty())
        cast<Instruction>(callee->user_back())->eraseFromParent();
      callee->eraseFromParent();
    }
    return std::move(places);
  }

private:
  /// Wherever paths from two regions meet, the front end has put a marker before the next
  /// operation. So any predecessor will do, as long as it is not a loop's own body.
  void tagFunction(Function &function, const Marker *entry) {
    DenseMap<BasicBlock *, const Marker *> atStart{{&function.getEntryBlock(), entry}};
    for (BasicBlock *block : ReversePostOrderTraversal(&function)) {
      const Marker *current = atStart.lookup(block);
      for (Instruction &instruction : *block) {
        if (const Marker *next = asMarker(instruction))
          current = next;
        else if (current)
          tag(instruction, *current);
      }
      for (BasicBlock *successor : successors(block))
        atStart.try_emplace(successor, current);
    }
  }

  const Marker *asMarker(const Instruction &instruction) const {
    const auto *call = dyn_cast<CallBase>(&instruction);
    const auto *found = call ? markers.find(call->getCalledFunction()) : markers.end();
    return found == markers.end() ? nullptr : &found->second;
  }

  void tag(Instruction &instruction, const Marker &marker) {
    if (instruction.isTerminator() || isa<AllocaInst, GetElementPtrInst, PHINode>(instruction))
      return;
    if (marker.policy != filePolicy)
      setWrittenPolicy(instruction, marker.policy);
    if (!isa<LoadInst, StoreInst>(instruction))
      places.add(instruction.getDebugLoc(), marker.region);
  }

  Policy filePolicy;
  MapVector<Function *, Marker> markers;
  PragmaPlaces places;
};

} // namespace

PragmaPlaces::Place PragmaPlaces::placeOf(const DILocation &location) {
  return {location.getFile(), location.getLine(), location.getColumn()};
}

unsigned PragmaPlaces::addRegion(StringRef encoded) {
  regions.push_back(encoded.str());
  return regions.size() - 1;
}

void PragmaPlaces::add(const DebugLoc &location, unsigned region) {
  if (!location)
    return;
  SmallVector<unsigned, 1> &here = regionsAt[placeOf(*location)];
  if (here.empty() || here.back() != region)
    here.push_back(region);
}

StringRef PragmaPlaces::find(const DebugLoc &location, Setting setting, Policy policy) const {
  for (unsigned index : regionsAt.lookup(placeOf(*location))) {
    Region region = Region::decode(regions[index]);
    if (region.policy.only({setting}) == policy.only({setting}))
      return region.pragmas[static_cast<size_t>(setting)];
  }
  return {};
}

PragmaPlaces readPolicyTags(Module &module, Policy filePolicy) {
  inlineMathWrappers(module);
  return TagReader(module, filePolicy).run();
}

} // namespace xvcc

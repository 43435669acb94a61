// An instruction holds one constant at most, so others are moved to registers. LLVM repeats those
// moves in each block, which adds up where a function such as expf is inlined many times. The
// register allocator still repeats a move where it would otherwise spill.
//
//   bb.0: %1 = V_MOV_B32 0x4b400000    bb.0: %1 = V_MOV_B32 0x4b400000
//   bb.4: %2 = V_MOV_B32 0x4b400000
//         V_FMAC_F32 %c, %x, %2        bb.4: V_FMAC_F32 %c, %x, %1
#include "ports/amd/MachineNames.h"
#include "ports/amd/Passes.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/CodeGen/MachineDominators.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetPassConfig.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

bool movesConstantForArithmetic(const MachineInstr &move, const MachineRegisterInfo &registers) {
  if ((nameOf(move) != "V_MOV_B32_e32" && nameOf(move) != "S_MOV_B32") ||
      !move.getOperand(1).isImm() || !move.getOperand(0).getReg().isVirtual())
    return false;
  return all_of(registers.use_nodbg_instructions(move.getOperand(0).getReg()),
                [](const MachineInstr &user) {
                  return nameOf(user).starts_with("V_FMA") || nameOf(user).starts_with("V_CMP");
                });
}

struct ShareConstants : MachineFunctionPass {
  static inline char ID; // NOLINT(readability-identifier-naming): LLVM asks for this name.

  ShareConstants() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &usage) const override {
    usage.setPreservesCFG();
    usage.addRequired<MachineDominatorTreeWrapperPass>();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

  bool runOnMachineFunction(MachineFunction &function) override {
    MachineDominatorTree &tree = getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree();
    MachineRegisterInfo &registers = function.getRegInfo();
    DenseMap<std::pair<const TargetRegisterClass *, uint32_t>, MachineInstr *> latest;
    bool changed = false;
    for (MachineDomTreeNode *node : depth_first(tree.getRootNode()))
      for (MachineInstr &move : make_early_inc_range(*node->getBlock())) {
        if (!movesConstantForArithmetic(move, registers))
          continue;
        Register own = move.getOperand(0).getReg();
        MachineInstr *&earlier = latest[{registers.getRegClass(own), move.getOperand(1).getImm()}];
        if (!earlier || !tree.dominates(earlier->getParent(), move.getParent())) {
          earlier = &move;
          continue;
        }
        Register shared = earlier->getOperand(0).getReg();
        move.eraseFromParent();
        registers.replaceRegWith(own, shared);
        registers.clearKillFlags(shared);
        earlier->getOperand(0).setIsDead(false);
        changed = true;
      }
    return changed;
  }
};

} // namespace

void shareConstants(TargetMachine &, legacy::PassManagerBase &, TargetPassConfig *passes) {
  static RegisterPass<ShareConstants> registration("xvcc-share-constants", "Share constants");
  passes->insertPass(&ProcessImplicitDefsID, &ShareConstants::ID);
}

} // namespace xvcc::amd

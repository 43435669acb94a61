// The instrumentation of xvcc-diff, for a file that includes <xvcc/cuda/trace.h>.
//
// Probes go in after the operations are relaxed, and before they are approximated and fused by
// passes that ignore probes. So a probe has the operands as the source names them, with the result
// that the program really computes, and the program computes what it would without probes.
#pragma once

#include "flags/passes/MathSeam.h"
#include "flags/trace/WrittenTrees.h"

#include <llvm/Support/JSON.h>

namespace xvcc {

class Tracer {
public:
  static bool isWanted(const llvm::Module &module);
  /// Before inline PTX is translated: probes its approximate instructions of one operand.
  static void watchInlinePtx(llvm::Module &module);

  /// Notes each operation's place, since the optimiser drops that of an operation that it hoists.
  Tracer(llvm::Module &module, bool isForNvidia);

  /// `relax` uses the function's relaxations.
  void relaxAndProbe(llvm::Function &function, llvm::function_ref<void()> relax);
  /// After fusion: turns the probes into calls of the header's functions, and adds the sites.
  void finish();

private:
  /// Where a probe goes, and the place that it reports.
  struct Spot {
    llvm::Instruction *before;
    std::string place;

    static Spot after(llvm::Instruction &instruction);
  };

  void probeInstruction(llvm::Instruction &instruction);
  void probeOperation(const Spot &spot, const Operation &operation, llvm::Value *result,
                      Formula formula);
  void probeCall(llvm::CallInst &call, const MathSeam &seam);
  void probeWatched(llvm::CallInst &watcher);
  void noteAssumptions(std::string place, Policy policy);
  void probeOutput(llvm::Instruction &store, llvm::Value *value);
  void watchAtomic(llvm::Instruction &atomic);
  void probe(const Spot &spot, llvm::StringRef name, Policy policy, llvm::Value *result,
             llvm::ArrayRef<llvm::Value *> operands, const Formula &formula);
  void mark(const Spot &spot, llvm::StringRef name, unsigned slot);
  llvm::Value *addSite(std::string place, llvm::json::Object site);
  void lowerProbe(llvm::CallInst &probe);

  llvm::Module &module;
  bool isForNvidia;
  llvm::json::Array sites;
  llvm::SmallVector<llvm::WeakVH> atomics;
};

} // namespace xvcc

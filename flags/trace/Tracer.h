// The instrumentation of xvcc-diff, for a file that includes <xvcc/cuda/trace.h>.
//
// Probes go in before the operations are relaxed, approximated and fused, and those passes ignore
// them. So a probe has the operands as the source names them, with the result that the program
// really computes, and the program computes what it would without probes.
#pragma once

#include "flags/passes/MathSeam.h"
#include "flags/passes/Operation.h"

#include <llvm/IR/ValueHandle.h>
#include <llvm/Support/JSON.h>

namespace xvcc {

class Tracer {
public:
  static bool isWanted(const llvm::Module &module);
  /// Before inline PTX is translated: probes its approximate instructions of one operand.
  static void watchInlinePtx(llvm::Module &module);

  /// Notes each operation's place, since the optimiser drops that of an operation that it hoists.
  explicit Tracer(llvm::Module &module);

  void insertProbes();
  /// After fusion: turns the probes into calls of the header's functions, and adds the sites.
  void finish();

private:
  /// An operation, down to the values that a report shows.
  struct Tree {
    /// In postfix, where a number is the index of a leaf: "0 1 * 2 +".
    std::string formula;
    llvm::SmallVector<llvm::Value *> leaves;
  };

  void probeInstruction(llvm::Instruction &instruction);
  void probeOperation(const Operation &operation);
  void probeComparison(const Operation &comparison);
  void probeCall(llvm::CallInst &call, const MathSeam &seam);
  void probeInlinePtx(llvm::CallInst &watcher);
  void probeOutput(llvm::Instruction &store, llvm::Value *value);
  void watchAtomic(llvm::Instruction &atomic);
  /// The result is `at` itself, unless another is given.
  void probe(llvm::Instruction &at, llvm::StringRef name, Policy policy,
             llvm::ArrayRef<llvm::Value *> operands, const Tree &tree,
             llvm::Value *result = nullptr);
  void mark(llvm::Instruction &at, llvm::StringRef name, unsigned slot);
  llvm::Value *addSite(const llvm::Instruction &at, llvm::json::Object site);
  void lowerProbe(llvm::CallInst &probe);

  llvm::Module &module;
  llvm::json::Array sites;
  llvm::SmallVector<llvm::WeakVH> atomics;
};

} // namespace xvcc

// A launch that asks for larger clusters fails, so every kernel that runs sees what it would see on
// NVIDIA in a plain launch.
//
// Before:  %id = call i32 @llvm.nvvm.read.ptx.sreg.clusterid.x()
//          call void @llvm.nvvm.barrier.cluster.wait()
// After:   %id = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
//          call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
#include "compat/builtins/Clusters.h"

#include "compat/bundle/BundleFormat.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

using namespace llvm;

namespace xvcc {
namespace {

/// Nothing if the intrinsic `name` is not about clusters, and null if the call just goes.
std::optional<Value *> replacementOf(CallInst &call, StringRef name) {
  IRBuilder<> builder(&call);
  auto read = [&](const Twine &sreg) {
    return builder.CreateIntrinsic(
        Intrinsic::lookupIntrinsicID(("llvm.nvvm.read.ptx.sreg." + sreg).str()), {});
  };
  if (name.consume_front("read.ptx.sreg.clusterid"))
    return read("ctaid" + name);
  if (name.consume_front("read.ptx.sreg.nclusterid"))
    return read("nctaid" + name);
  if (name.starts_with("read.ptx.sreg.cluster.n"))
    return builder.getInt32(1);
  if (name.starts_with("read.ptx.sreg.cluster.") || name.starts_with("getctarank") ||
      name == "is_explicit_cluster")
    return Constant::getNullValue(call.getType());
  if (name.starts_with("mapa"))
    return call.getArgOperand(0);
  if (name == "fence.sc.cluster")
    return builder.CreateIntrinsic(Intrinsic::nvvm_membar_cta, {});
  if (name.starts_with("barrier.cluster.wait"))
    return builder.CreateIntrinsic(Intrinsic::nvvm_barrier_cta_sync_aligned_all,
                                   {builder.getInt32(0)});
  if (name.starts_with("barrier.cluster.arrive"))
    return nullptr;
  return std::nullopt;
}

void markIfClustered(Function &kernel) {
  StringRef sizes = kernel.getFnAttribute("nvvm.cluster_dim").getValueAsString();
  if (all_of(split(sizes, ','), [](StringRef size) { return size.empty() || size == "1"; }))
    return;
  Type *byte = Type::getInt8Ty(kernel.getContext());
  auto *marker = new GlobalVariable(
      *kernel.getParent(), byte, false, GlobalValue::WeakAnyLinkage, Constant::getNullValue(byte),
      bundle::clusteredPrefix + kernel.getName(), nullptr, GlobalValue::NotThreadLocal,
      /*AddressSpace=*/1, /*isExternallyInitialized=*/true);
  appendToCompilerUsed(*kernel.getParent(), {marker});
}

} // namespace

void lowerClusters(Module &module) {
  for (Function &function : module) {
    StringRef name = function.getName();
    if (!name.consume_front("llvm.nvvm.")) {
      markIfClustered(function);
      continue;
    }
    for (User *user : make_early_inc_range(function.users())) {
      auto *call = cast<CallInst>(user);
      std::optional<Value *> replacement = replacementOf(*call, name);
      if (!replacement)
        break;
      if (!call->use_empty())
        call->replaceAllUsesWith(*replacement);
      call->eraseFromParent();
    }
  }
}

} // namespace xvcc

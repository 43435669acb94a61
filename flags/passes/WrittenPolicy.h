// The policy of an instruction as its source says it. It is metadata, so it holds only on
// clang's unoptimised IR, until applyPolicy gives it a form that optimisation keeps.
#pragma once

#include "flags/Policy.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/Metadata.h>

namespace xvcc {

inline constexpr llvm::StringLiteral writtenPolicyKind = "xvcc.policy";

inline void setWrittenPolicy(llvm::Instruction &instruction, Policy policy) {
  llvm::LLVMContext &context = instruction.getContext();
  auto *bits = llvm::ConstantInt::get(llvm::Type::getInt32Ty(context), policy.bits());
  instruction.setMetadata(writtenPolicyKind,
                          llvm::MDNode::get(context, llvm::ConstantAsMetadata::get(bits)));
}

/// An instruction that no pragma covers has `filePolicy`.
inline Policy writtenPolicy(const llvm::Instruction &instruction, Policy filePolicy) {
  const llvm::MDNode *node = instruction.getMetadata(writtenPolicyKind);
  if (!node)
    return filePolicy;
  return Policy::fromBits(
      llvm::mdconst::extract<llvm::ConstantInt>(node->getOperand(0))->getZExtValue());
}

} // namespace xvcc

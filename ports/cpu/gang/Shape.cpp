#include "ports/cpu/gang/Shape.h"

#include "ports/cpu/Operations.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace xvcc::cpu {
namespace {

/// Far past any use for memory accesses, and far from overflowing.
constexpr int64_t maxStride = 1 << 24;

using Stride = std::optional<int64_t>;

std::optional<int64_t> smallConstant(const Value *value) {
  const auto *constant = dyn_cast<ConstantInt>(value);
  if (!constant || constant->getValue().abs().ugt(maxStride))
    return std::nullopt;
  return constant->getSExtValue();
}

unsigned bitsOf(const Value *value) {
  return value->getType()->isPointerTy() ? 64 : value->getType()->getScalarSizeInBits();
}

Stride strideOfAddress(const GetElementPtrInst &address, ShapeOf shapeOf) {
  SmallMapVector<Value *, APInt, 4> indices;
  APInt constant(64, 0);
  if (!address.collectOffset(address.getDataLayout(), 64, indices, constant))
    return std::nullopt;
  int64_t stride = shapeOf(address.getPointerOperand()).stride;
  for (const auto &[index, scale] : indices) {
    if (shapeOf(index).stride != 0 && (bitsOf(index) != 64 || scale.abs().ugt(maxStride)))
      return std::nullopt;
    stride += shapeOf(index).stride * scale.getSExtValue();
  }
  return stride;
}

/// Operations that are linear over most gangs' lanes, such as `i % columns` or `min(i, last)`.
Stride strideOfPiecewise(const Instruction &instruction, int64_t stride, unsigned width) {
  int64_t span = stride * (width - 1);
  if (stride < 0)
    return std::nullopt;
  if (isa<MinMaxIntrinsic>(instruction))
    return stride;
  const auto *constant = dyn_cast<ConstantInt>(instruction.getOperand(1));
  auto spansBits = [&](uint64_t bits) { return bits >= 63 || span < int64_t{1} << bits; };
  switch (instruction.getOpcode()) {
  case Instruction::And:
    if (constant && spansBits(constant->getValue().countr_zero()))
      return 0;
    return constant && spansBits(constant->getValue().countr_one()) ? Stride(stride) : std::nullopt;
  case Instruction::LShr:
  case Instruction::AShr:
    if (!constant)
      return std::nullopt;
    if (spansBits(constant->getLimitedValue()))
      return 0;
    return stride % (int64_t{1} << constant->getZExtValue()) == 0
               ? Stride(stride >> constant->getZExtValue())
               : std::nullopt;
  default:
    if (constant && constant->getValue().ule(span))
      return std::nullopt;
    return is_contained({Instruction::UDiv, Instruction::SDiv}, instruction.getOpcode()) ? 0
                                                                                         : stride;
  }
}

bool isPiecewise(const Instruction &instruction) {
  return isa<MinMaxIntrinsic>(instruction) || instruction.isIntDivRem() ||
         is_contained({Instruction::And, Instruction::LShr, Instruction::AShr},
                      instruction.getOpcode());
}

Stride strideOf(const Instruction &instruction, ShapeOf shapeOf, unsigned width) {
  auto operand = [&](unsigned index) { return shapeOf(instruction.getOperand(index)).stride; };
  if (all_of(instruction.operands(),
             [&](const Value *value) { return shapeOf(value).stride == 0; }))
    return 0;
  if (const auto *address = dyn_cast<GetElementPtrInst>(&instruction))
    return strideOfAddress(*address, shapeOf);
  if (isPiecewise(instruction)) {
    unsigned strided = isa<MinMaxIntrinsic>(instruction) && operand(0) == 0;
    return operand(1 - strided) == 0 ? strideOfPiecewise(instruction, operand(strided), width)
                                     : std::nullopt;
  }
  if (match(&instruction, m_AddLike(m_Value(), m_Value())))
    return operand(0) + operand(1);
  if (match(&instruction, m_Not(m_Value())))
    return -operand(0);

  switch (instruction.getOpcode()) {
  case Instruction::Sub:
    return operand(0) - operand(1);
  case Instruction::Mul:
    if (Stride factor = smallConstant(instruction.getOperand(1)))
      return operand(0) * *factor;
    return std::nullopt;
  case Instruction::Shl:
    if (Stride shift = smallConstant(instruction.getOperand(1));
        shift && *shift >= 0 && *shift <= 24)
      return operand(0) * (int64_t{1} << *shift);
    return std::nullopt;
  case Instruction::Select:
    return operand(0) == 0 && operand(1) == operand(2) ? Stride(operand(1)) : std::nullopt;
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
    return bitsOf(&instruction) <= bitsOf(instruction.getOperand(0)) ? Stride(operand(0))
                                                                     : std::nullopt;
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::AddrSpaceCast:
  case Instruction::Freeze:
    return operand(0);
  default:
    return std::nullopt;
  }
}

/// A gang starts at a multiple of its width, so `threadIdx.x / 32` and `% 32` need no test.
std::optional<Shape> shapeOfIndexBits(const Instruction &instruction, unsigned width) {
  Value *index = nullptr;
  const APInt *constant = nullptr;
  if (!match(&instruction, m_BinOp(m_Value(index), m_APInt(constant))) ||
      operationOf(index) != Operation::Thread || selectorOf(index) != 0)
    return std::nullopt;
  unsigned laneBits = Log2_32(width);
  bool masks = instruction.getOpcode() == Instruction::And;
  if (masks && constant->countr_one() >= laneBits)
    return Shape::strided(1);
  if (masks ? constant->countr_zero() >= laneBits
            : instruction.getOpcode() == Instruction::LShr && constant->uge(laneBits))
    return Shape::uniform();
  return std::nullopt;
}

} // namespace

Shape join(Shape left, Shape right) {
  if (left.kind == Shape::Unknown || right.kind == Shape::Unknown)
    return left.kind == Shape::Unknown ? right : left;
  if (left.kind == Shape::Varying || right.kind == Shape::Varying || left.stride != right.stride)
    return Shape::varying();
  return {std::max(left.kind, right.kind), left.stride, left.isGuess || right.isGuess};
}

Shape shapeOfArithmetic(const Instruction &instruction, ShapeOf shapeOf, unsigned width) {
  if (std::optional<Shape> shape = shapeOfIndexBits(instruction, width))
    return *shape;
  unsigned bits = bitsOf(&instruction);
  bool isIndex = instruction.getType()->isIntOrPtrTy() && bits >= 16 && bits <= 64;
  bool isGuess = false;
  for (const Value *operand : instruction.operands()) {
    isIndex &= shapeOf(operand).kind != Shape::Varying;
    isGuess |= shapeOf(operand).isGuess;
  }
  Stride stride = isIndex ? strideOf(instruction, shapeOf, width) : std::nullopt;
  if (!stride || std::abs(*stride) > maxStride || !isIntN(bits, *stride * width))
    return Shape::varying();
  return Shape::strided(*stride, isGuess || strideTestOf(instruction, shapeOf));
}

std::optional<StrideTest> strideTestOf(const Instruction &instruction, ShapeOf shapeOf) {
  if (!isPiecewise(instruction) && !isa<ZExtInst, SExtInst>(instruction))
    return std::nullopt;
  const auto *extreme = dyn_cast<MinMaxIntrinsic>(&instruction);
  unsigned operand = extreme && shapeOf(extreme->getLHS()).stride == 0;
  if (shapeOf(instruction.getOperand(operand)).stride == 0)
    return std::nullopt;
  bool isSigned = extreme
                      ? extreme->isSigned()
                      : isa<SExtInst>(instruction) ||
                            is_contained({Instruction::AShr, Instruction::SDiv, Instruction::SRem},
                                         instruction.getOpcode());
  return StrideTest{operand, isSigned, isPiecewise(instruction)};
}

} // namespace xvcc::cpu

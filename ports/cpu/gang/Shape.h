// A gang is a row of threads that run in step, one in each lane of a vector. A value's shape says
// how it differs from lane to lane.
#pragma once

#include <llvm/IR/Instruction.h>

namespace xvcc::cpu {

struct Shape {
  enum Kind { Unknown, Uniform, Strided, Varying };

  Kind kind = Unknown;
  /// Each active lane has the first lane's value plus its number times this.
  int64_t stride = 0;
  /// That holds only if a test at run time passes: an index may wrap, or cross into the next row.
  bool isGuess = false;

  static Shape uniform() { return {Uniform}; }
  static Shape varying() { return {Varying}; }
  static Shape strided(int64_t stride, bool isGuess = false) { return {Strided, stride, isGuess}; }

  bool operator==(const Shape &) const = default;
};

/// The most exact shape that describes both.
Shape join(Shape left, Shape right);

using ShapeOf = llvm::function_ref<Shape(const llvm::Value *)>;

/// The shape of an instruction without effects whose operands are not all uniform.
Shape shapeOfArithmetic(const llvm::Instruction &instruction, ShapeOf shapeOf, unsigned width);

/// The test that a strided instruction adds to those of its operands.
struct StrideTest {
  /// The strided operand, whose lanes must not wrap around.
  unsigned operand;
  bool isSigned;
  /// The results of the first and last lanes must also be as far apart as the stride says.
  bool comparesResults;
};
std::optional<StrideTest> strideTestOf(const llvm::Instruction &instruction, ShapeOf shapeOf);

} // namespace xvcc::cpu

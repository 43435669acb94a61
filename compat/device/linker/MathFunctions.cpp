#include "compat/device/linker/MathFunctions.h"

#include <llvm/ADT/StringMap.h>

using namespace llvm;

namespace xvcc {
namespace {

template <class T> Type *typeOf(LLVMContext &context) {
  if constexpr (std::is_void_v<T>)
    return Type::getVoidTy(context);
  else if constexpr (std::is_pointer_v<T>)
    return PointerType::getUnqual(context);
  else if constexpr (std::is_same_v<T, bool>)
    return Type::getInt1Ty(context);
  else
    return Type::getScalarTy<T>(context);
}

template <class Signature> struct Prototype;
template <class Result, class... Parameters> struct Prototype<Result(Parameters...)> {
  static FunctionType *type(LLVMContext &context) {
    return FunctionType::get(typeOf<Result>(context), {typeOf<Parameters>(context)...}, false);
  }
};

constexpr MathFunction functions[] = {
#define XVCC_MATH_FUNCTION(name, Result, parameters, kind, ...)                                    \
  {#name, MathKind::kind, Prototype<Result parameters>::type},
#include "mathlib/functions.def"
};

} // namespace

const MathFunction *findMathFunction(StringRef name) {
  static const StringMap<const MathFunction *> byName = [] {
    StringMap<const MathFunction *> map;
    for (const MathFunction &function : functions)
      map[function.name] = &function;
    return map;
  }();
  return byName.lookup(name);
}

} // namespace xvcc

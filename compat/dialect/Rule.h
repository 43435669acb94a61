// nvcc's dialect, where clang's differs. Each rule steers stock clang through one difference.
#pragma once

#include <memory>

namespace clang {
class Decl;
class Diagnostic;
class Preprocessor;
class Sema;
class TagDecl;
class TargetInfo;
class Token;
} // namespace clang

namespace xvcc::dialect {

class Rule {
public:
  virtual ~Rule() = default;

  /// The parser is about to get `token`. It reads one token ahead, and it reads the bodies of the
  /// methods in a class before it parses them.
  virtual void seeToken(clang::Token &) {}
  /// A function or variable has its attributes, and has not yet been compared with earlier ones.
  virtual void seeDeclarator(clang::Decl &) {}
  /// Whether the parser is to pass over the body of a function.
  virtual bool skipsBody(const clang::Decl &) { return false; }
  /// Whether to drop a warning or an error, with its notes, and go on as if it had not been given.
  virtual bool forgives(const clang::Diagnostic &) { return false; }
  /// A note of the diagnostic that this rule has just forgiven.
  virtual void seeForgivenNote(const clang::Diagnostic &) {}
  /// An enum or a class, which may be a lambda's, has all its members.
  virtual void seeClass(clang::TagDecl &) {}
  /// A declaration at namespace scope or an instantiation is on its way to the code generator.
  virtual void finish(clang::Decl &) {}
  /// The code generator has had everything else.
  virtual void finishFile() {}
};

/// `k << <1, 1 >> >()`, and each `#pragma unroll` that nvcc ignores.
std::unique_ptr<Rule> createSyntaxRule(clang::Sema &sema);
/// `k<<<{2, 3}, {4, 5}>>>()`.
std::unique_ptr<Rule> createLaunchBracesRule(clang::Sema &sema);
/// Templates that use the members of a class before its definition.
std::unique_ptr<Rule> createLateClassRule(clang::Sema &sema);
/// Errors in the parts of templates that are never instantiated.
std::unique_ptr<Rule> createUninstantiatedCodeRule(clang::Sema &sema);
/// The bodies of device functions, which the host side does not read.
std::unique_ptr<Rule> createDeviceBodyRule(clang::Sema &sema);
/// The unused variables of which nvcc does not warn.
std::unique_ptr<Rule> createUnusedVariableRule(clang::Sema &sema);
/// A `case` label that jumps past an initialiser.
std::unique_ptr<Rule> createCaseLabelRule(clang::Sema &sema);
/// `object.member<N>(x)` in a template, without the keyword `template`.
std::unique_ptr<Rule> createTemplateKeywordRule(clang::Sema &sema);
/// `%laneid` in inline PTX, and the constraint "C".
std::unique_ptr<Rule> createInlinePtxRule(clang::Sema &sema);
/// Declarations of one function that differ in `__host__` and `__device__`.
std::unique_ptr<Rule> createRedeclarationRule(clang::Sema &sema);
/// Uses of a function from the side where it does not exist.
std::unique_ptr<Rule> createOtherSideRule(clang::Sema &sema);
/// Calls of device functions in the signature of a host function template.
std::unique_ptr<Rule> createSignatureRule(clang::Sema &sema);
/// Constants outside the range of an enum's enumerators.
std::unique_ptr<Rule> createEnumRangeRule(clang::Sema &sema);
/// The layout of a class whose base has a `[[no_unique_address]]` member.
std::unique_ptr<Rule> createTailPaddingRule(clang::Sema &sema);
/// `pointer > 0` and `pointer == false`.
std::unique_ptr<Rule> createNullPointerRule(clang::Sema &sema);
/// `__shared__` objects with constructors, and variable-length arrays with initialisers.
std::unique_ptr<Rule> createVariableRule(clang::Sema &sema);
/// `extern` device variables that nothing defines, or that differ in their language linkage.
std::unique_ptr<Rule> createExternRule(clang::Sema &sema);
/// `const` and `static` device variables, as the host sees them.
std::unique_ptr<Rule> createDeviceSymbolRule(clang::Sema &sema);
/// Parameters of classes that have a copy constructor or a destructor.
std::unique_ptr<Rule> createParameterRule(clang::Sema &sema);
/// The answers to `__nv_is_extended_device_lambda_closure_type` and its kin.
std::unique_ptr<Rule> createLambdaRule(clang::Sema &sema);
/// The alignment that a cast such as `(float4 *)&tile[i]` promises.
std::unique_ptr<Rule> createCastAlignmentRule(clang::Sema &sema);
/// Shifts by a constant that is the width or more.
std::unique_ptr<Rule> createWideShiftRule(clang::Sema &sema);
/// Constants such as `(int)1e10`.
std::unique_ptr<Rule> createOverflowingCastRule(clang::Sema &sema);
/// `pair = {}` for the toolkit's `half2` and `nv_bfloat162`.
std::unique_ptr<Rule> createPairAssignmentRule(clang::Sema &sema);
/// GCC's -fsingle-precision-constant.
std::unique_ptr<Rule> createSinglePrecisionRule(clang::Sema &sema);
/// With -rdc=true, the kernels that are only declared, and those instantiated explicitly.
std::unique_ptr<Rule> createRelocatableKernelRule(clang::Sema &sema);
/// The host compiler's warnings, which device code is spared.
std::unique_ptr<Rule> createDeviceWarningRule(clang::Sema &sema);
/// NVRTC's -default-device.
std::unique_ptr<Rule> createDefaultDeviceRule(clang::Sema &sema);
/// The name expressions of NVRTC.
std::unique_ptr<Rule> createNameExpressionRule(clang::Sema &sema);

/// The size and alignment of `long double`.
void adoptHostsLongDouble(clang::TargetInfo &device, const clang::TargetInfo &host);

/// `#pragma nv_diag_suppress` and its kin.
void readDiagnosticPragmas(clang::Preprocessor &preprocessor);

} // namespace xvcc::dialect

// The clang plugin `xvcc-dialect`, which tells each rule what the parser is doing.
#include "compat/dialect/Rule.h"
#include "flags/frontend/Pragmas.h"

#include <clang/AST/ASTMutationListener.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/ChainedDiagnosticConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaConsumer.h>

#include <sys/resource.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

constexpr llvm::StringLiteral hookName = "__xvcc_dialect";

constexpr std::array ruleMakers = {
    // It keeps the tokens as they were written.
    createLateClassRule,
    createDefaultDeviceRule,
    createSyntaxRule,
    createInlinePtxRule,
    createRedeclarationRule,
    createOtherSideRule,
    createSignatureRule,
    createEnumRangeRule,
    createTailPaddingRule,
    createNullPointerRule,
    createVariableRule,
    createExternRule,
    createDeviceSymbolRule,
    createParameterRule,
    createLambdaRule,
    createCastAlignmentRule,
    createTemplateKeywordRule,
    createWideShiftRule,
    createOverflowingCastRule,
    createPairAssignmentRule,
    createSinglePrecisionRule,
    createRelocatableKernelRule,
    createNameExpressionRule,
    createDeviceWarningRule,
    createDeviceBodyRule,
    createUnusedVariableRule,
    createCaseLabelRule,
    createUninstantiatedCodeRule,
    // The others must see the brace before this one hides it.
    createLaunchBracesRule,
};

class Dialect : public SemaConsumer, ASTMutationListener {
public:
  /// Attributes are global to the process, so theirs has to find the compilation.
  static inline Dialect *active = nullptr;

  ~Dialect() override { active = nullptr; }

  void InitializeSema(Sema &sema) override {
    active = this;
    for (auto create : ruleMakers)
      rules.push_back(create(sema));
    applyHookToEveryDeclarator(sema);
    watchTokens(sema.getPreprocessor(), [this, &sema](Token &token) {
      if (token.is(tok::eof) && !sema.getPreprocessor().getCurrentFileLexer())
        llvm::erase_if(sema.PragmaAttributeStack, [](const Sema::PragmaAttributeGroup &group) {
          return group.Namespace && group.Namespace->getName() == hookName;
        });
      // A rule that drops a token puts the next in its place, and all have seen that one.
      size_t number = ++tokensSeen;
      for (auto rule = rules.begin(); rule != rules.end() && number == tokensSeen; ++rule)
        (*rule)->seeToken(token);
    });
  }

  void seeDeclarator(Decl &declaration) {
    for (auto &rule : rules)
      rule->seeDeclarator(declaration);
  }

  Rule *ruleThatForgives(const Diagnostic &diagnostic) {
    auto found = llvm::find_if(rules, [&](auto &rule) { return rule->forgives(diagnostic); });
    return found == rules.end() ? nullptr : found->get();
  }

  bool shouldSkipFunctionBody(Decl *function) override {
    return llvm::any_of(rules, [&](auto &rule) { return rule->skipsBody(*function); });
  }

  ASTMutationListener *GetASTMutationListener() override { return this; }

  void CompletedTagDefinition(const TagDecl *definition) override {
    for (auto &rule : rules)
      rule->seeClass(const_cast<TagDecl &>(*definition));
  }

  bool HandleTopLevelDecl(DeclGroupRef declarations) override {
    for (Decl *declaration : declarations)
      finish(*declaration);
    return true;
  }

  void HandleCXXStaticMemberVarInstantiation(VarDecl *variable) override { finish(*variable); }

  void HandleTranslationUnit(ASTContext &) override {
    for (auto &rule : rules)
      rule->finishFile();
  }

private:
  void finish(Decl &declaration) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(declaration))
      for (Decl *member : cast<DeclContext>(declaration).decls())
        finish(*member);
    for (auto &rule : rules)
      rule->finish(declaration);
  }

  /// As `#pragma clang attribute` would. An attribute is the only thing that a plugin can run
  /// between the making of a declaration and its checks.
  void applyHookToEveryDeclarator(Sema &sema) {
    IdentifierInfo *name = sema.getPreprocessor().getIdentifierInfo(hookName);
    ParsedAttr *hook = attributes.create(name, {}, {}, nullptr, 0, ParsedAttr::Form::GNU());
    Sema::PragmaAttributeEntry entry{
        {},
        hook,
        {attr::SubjectMatchRule_function, attr::SubjectMatchRule_variable_not_is_parameter},
        true};
    sema.PragmaAttributeStack.push_back({{}, name, {entry}});
  }

  std::vector<std::unique_ptr<Rule>> rules;
  size_t tokensSeen = 0;
  AttributeFactory factory;
  AttributePool attributes{factory};
};

struct DeclaratorHook : ParsedAttrInfo {
  DeclaratorHook() {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it views a whole literal
    static constexpr Spelling spelling[] = {{ParsedAttr::AS_GNU, hookName.data()}};
    Spellings = spelling;
  }

  AttrHandling handleDeclAttribute(Sema &, Decl *declaration, const ParsedAttr &) const override {
    Dialect::active->seeDeclarator(*declaration);
    return AttributeApplied;
  }
};

/// Follows clang's error for a form that nvcc accepts and no rule does with the way out.
class Advisor : public DiagnosticConsumer {
public:
  explicit Advisor(DiagnosticsEngine &diagnostics) : diagnostics(diagnostics) {}

  void HandleDiagnostic(DiagnosticsEngine::Level, const Diagnostic &error) override {
    StringRef advice = adviceFor(error.getID());
    if (!advice.empty())
      diagnostics.Report(error.getLocation(),
                         diagnostics.getCustomDiagID(DiagnosticsEngine::Note, "%0"))
          << advice;
  }

private:
  static StringRef adviceFor(unsigned id) {
    switch (id) {
    case diag::err_ref_bad_target:
    case diag::note_ovl_candidate_bad_target:
      return "if nvcc accepts this, declare what is used here '__host__ __device__', or put the "
             "use under '#ifdef __CUDA_ARCH__' or '#ifndef __CUDA_ARCH__'";
    case diag::err_variable_object_no_init:
      return "declare the array without an initialiser, and fill it in the next statement";
    case diag::err_shared_var_init:
    case diag::err_alias_is_definition:
      return "if this is a __shared__ variable, remove its initialiser: nvcc does not run it";
    case diag::err_cuda_extern_shared:
      return "nvcc gives this variable memory of its own; remove 'extern', or the size to make it "
             "dynamic";
    case diag::err_switch_into_protected_scope:
      return "put braces round the case that declares the variable";
    case diag::err_typecheck_ordered_comparison_of_pointer_and_zero:
      return "test a pointer with '!= nullptr' or '== nullptr'";
    case diag::err_typecheck_pointer_arith_void_type:
      return "cast the pointer to 'char *' to step by bytes";
    case diag::err_bad_reinterpret_cast_small_int:
      return "cast the pointer to 'uintptr_t' first";
    case diag::err_incomplete_member_access:
      return "if nvcc accepts this in a template, move the template below the class's definition";
    case diag::err_requires_positive_value:
      return "in '#pragma unroll', nvcc ignores such a count; remove it";
    default:
      return {};
    }
  }

  DiagnosticsEngine &diagnostics;
};

/// Prints what no rule forgives.
class Filter : public ChainedDiagnosticConsumer {
public:
  explicit Filter(DiagnosticsEngine &diagnostics)
      : ChainedDiagnosticConsumer(diagnostics.takeClient(), std::make_unique<Advisor>(diagnostics)),
        diagnostics(diagnostics) {}

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &diagnostic) override {
    if (level != DiagnosticsEngine::Note)
      forgiver = Dialect::active ? Dialect::active->ruleThatForgives(diagnostic) : nullptr;
    if (!forgiver)
      ChainedDiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    else if (level == DiagnosticsEngine::Note)
      forgiver->seeForgivenNote(diagnostic);
    // The engine has counted the error already, and would generate no code.
    else if (level >= DiagnosticsEngine::Error && getNumErrors() == 0) {
      diagnostics.Reset(/*soft=*/true);
      diagnostics.setLastDiagnosticIgnored(false);
    }
  }

private:
  DiagnosticsEngine &diagnostics;
  Rule *forgiver = nullptr;
};

/// clang's parser needs more than the usual 8 MB to reach its own limit of 2,048 nested brackets.
void enlargeStack() {
  // Linux leaves at least 128 MB free below the stack of a running program.
  constexpr rlim_t wanted = rlim_t{120} << 20;
  rlimit stack = {};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::clamp(std::min(wanted, stack.rlim_max), stack.rlim_cur, stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);
}

class DialectPlugin : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &compiler, const std::vector<std::string> &) override {
    enlargeStack();
    return compiler.getLangOpts().CUDA;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    DiagnosticsEngine &diagnostics = compiler.getDiagnostics();
    if (diagnostics.ownsClient())
      diagnostics.setClient(new Filter(diagnostics));
    // clang then asks about each function.
    compiler.getFrontendOpts().SkipFunctionBodies = true;
    if (compiler.getLangOpts().CUDAIsDevice)
      adoptHostsLongDouble(compiler.getTarget(), *compiler.getAuxTarget());
    readDiagnosticPragmas(compiler.getPreprocessor());
    return std::make_unique<Dialect>();
  }
};

const ParsedAttrInfoRegistry::Add<DeclaratorHook> hookRegistration("xvcc-dialect", "");
const FrontendPluginRegistry::Add<DialectPlugin> registration("xvcc-dialect", "nvcc's dialect");

} // namespace
} // namespace xvcc::dialect

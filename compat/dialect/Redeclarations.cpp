// For clang, `__host__` and `__device__` are part of a function's signature. For nvcc they are not.
//
//   struct S { __host__ __device__ int f(); };
//   int S::f() { ... }                              __host__ __device__ int S::f() { ... }
//
//   template <class T> __device__ T f(T);
//   template <> int f(int) { ... }                  template <> __device__ int f(int) { ... }
//   template int f(long);                           template __device__ int f(long);
//
//   __host__ S(int) -> S<int>;                      S(int) -> S<int>;
//   __device__ S() = default;                       S() = default;
#include "compat/dialect/Rule.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>
#include <clang/Sema/TemplateInstCallback.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

template <class Space> void setSpace(FunctionDecl &function, bool has) {
  function.dropAttr<Space>();
  if (has)
    function.addAttr(Space::Create(function.getASTContext(), function.getLocation()));
}

void setTarget(FunctionDecl &function, CUDAFunctionTarget target) {
  bool both = target == CUDAFunctionTarget::HostDevice;
  setSpace<CUDAHostAttr>(function, both || target == CUDAFunctionTarget::Host);
  setSpace<CUDADeviceAttr>(function, both || target == CUDAFunctionTarget::Device);
  setSpace<CUDAGlobalAttr>(function, target == CUDAFunctionTarget::Global);
}

/// An explicit instantiation makes no declaration whose attributes could be mended. So clang
/// looks for its template as if the language were C++, and does all else as CUDA.
class InstantiationMatcher : public TemplateInstantiationCallback {
public:
  explicit InstantiationMatcher(Sema &sema) : language(const_cast<LangOptions &>(sema.LangOpts)) {}

  void setMatching(bool matching) {
    isMatching = matching;
    language.CUDA = !isMatching || depth != 0;
  }

private:
  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}
  void atTemplateBegin(const Sema &, const Sema::CodeSynthesisContext &) override {
    ++depth;
    setMatching(isMatching);
  }
  void atTemplateEnd(const Sema &, const Sema::CodeSynthesisContext &) override {
    --depth;
    setMatching(isMatching);
  }

  LangOptions &language;
  bool isMatching = false;
  unsigned depth = 0;
};

/// Finds `__attribute__ ... Name(...) -> Name...;`. clang refuses a deduction guide with one space
/// before any hook runs, but C++ would ignore the space.
class GuideFinder {
public:
  bool endsGuideWithSpace(const Token &token, Sema &sema) {
    const IdentifierInfo *name = token.is(tok::identifier) ? token.getIdentifierInfo() : nullptr;
    isGuide |= previous == tok::arrow && name && name == lastCalled;
    if (token.isOneOf(tok::l_brace, tok::r_brace) && called.empty() && !isGuide)
      attribute = {};
    else if (token.is(tok::kw___attribute) && attribute.isInvalid())
      attribute = token.getLocation();
    else if (token.is(tok::l_paren))
      called.push_back(previousName);
    else if (token.is(tok::r_paren) && !called.empty())
      lastCalled = called.pop_back_val();
    previous = token.getKind();
    previousName = name;
    if (!token.is(tok::semi))
      return false;

    bool found = std::exchange(isGuide, false) && attribute.isValid() &&
                 !sema.CurContext->isFunctionOrMethod();
    if (found) {
      SourceLocation start = sema.SourceMgr.getExpansionLoc(attribute);
      sema.Diags.pushMappings(start);
      sema.Diags.setSeverity(diag::warn_attribute_ignored, diag::Severity::Ignored, start);
      sema.Diags.popMappings(sema.SourceMgr.getExpansionRange(token.getLocation()).getEnd());
    }
    attribute = {};
    return found;
  }

private:
  tok::TokenKind previous = tok::semi;
  const IdentifierInfo *previousName = nullptr;
  /// The name before each open parenthesis, and before the one that closed last.
  SmallVector<const IdentifierInfo *> called;
  const IdentifierInfo *lastCalled = nullptr;
  SourceLocation attribute;
  bool isGuide = false;
};

class RedeclarationRule : public Rule {
public:
  explicit RedeclarationRule(Sema &sema) : sema(sema), matcher(new InstantiationMatcher(sema)) {
    sema.TemplateInstCallbacks.emplace_back(matcher);
  }

  /// The parser acts on a declaration when it has read the semicolon.
  void seeToken(Token &token) override {
    if (previous == tok::kw_template && startsDeclaration)
      isInstantiation = !token.isOneOf(tok::less, tok::kw_class, tok::kw_struct, tok::kw_union);
    bool endsGuide = guides.endsGuideWithSpace(token, sema);
    if (token.is(tok::semi) || previous == tok::semi)
      matcher->setMatching(token.is(tok::semi) && (isInstantiation || endsGuide));
    // C++ would ignore a space that is written, so then clang matches it as it is.
    if (token.isOneOf(tok::semi, tok::kw___attribute))
      isInstantiation = false;
    if (token.is(tok::kw_template))
      startsDeclaration = !llvm::is_contained({tok::coloncolon, tok::period, tok::arrow}, previous);
    isDefaulted = previous == tok::equal && token.is(tok::kw_default);
    previous = token.getKind();
  }

  void finish(Decl &declaration) override {
    matcher->setMatching(false);
    // Nobody wrote `__host__ __device__` on it, and the host may be unable to run it. So it is
    // compiled there only if the host calls it, and gives way to a body in another file.
    auto *function = dyn_cast<FunctionDecl>(&declaration);
    if (!widened.contains(function) || !function->doesThisDeclarationHaveABody())
      return;
    function->setInlineSpecified(true);
    if (function->isExternallyVisible() && !function->isTemplated())
      function->addAttr(WeakAttr::CreateImplicit(sema.Context));
  }

  void seeDeclarator(Decl &declaration) override {
    auto *function = dyn_cast<FunctionDecl>(&declaration);
    if (!function || function->isInvalidDecl() || repeatsLibraryFunction(*function) ||
        isLibraryOverload(*function))
      return;
    DeclContext *context = function->getDeclContext()->getRedeclContext();
    if (context->isRecord() && !function->isOutOfLine()) {
      if (auto *method = dyn_cast<CXXMethodDecl>(function); method && isDefaulted)
        ignoreSingleSpace(*method);
      return;
    }
    SmallVector<FunctionDecl *> namesakes;
    for (NamedDecl *found : context->lookup(function->getDeclName()))
      if (FunctionDecl *namesake = found->getAsFunction();
          namesake && !isLibraryOverload(*namesake))
        namesakes.push_back(namesake);
    if (!mergeWithEarlier(*function, namesakes) && isExplicitSpecialization(*function))
      inheritFromTemplate(*function, namesakes);
  }

private:
  CUDAFunctionTarget writtenTarget(const FunctionDecl &function) const {
    return sema.CUDA().IdentifyTarget(&function, /*IgnoreImplicitHDAttr=*/true);
  }

  /// The C library has a host function and a device function of each name.
  bool isLibraryOverload(const FunctionDecl &function) const {
    const DeclContext *context = function.getDeclContext()->getRedeclContext();
    return (context->isTranslationUnit() || context->isStdNamespace()) &&
           !function.getDescribedFunctionTemplate() && !isExplicitSpecialization(function) &&
           sema.SourceMgr.isInSystemHeader(function.getLocation());
  }

  /// Gives a declaration such as `__host__ __device__ float sinf(float);` a space in which it names
  /// a function that the library has. The other side keeps its own.
  bool repeatsLibraryFunction(FunctionDecl &function) {
    DeclContext *context = function.getDeclContext()->getRedeclContext();
    if (!context->isTranslationUnit() || function.getDescribedFunctionTemplate() ||
        previous != tok::semi)
      return false;
    bool isForBoth = writtenTarget(function) == CUDAFunctionTarget::HostDevice;
    for (NamedDecl *found : context->lookup(function.getDeclName())) {
      auto *earlier = dyn_cast<FunctionDecl>(found);
      if (!earlier || !isLibraryOverload(*earlier->getFirstDecl()) ||
          !earlier->hasAttr<CUDADeviceAttr>() ||
          isForBoth == (writtenTarget(*earlier) == CUDAFunctionTarget::HostDevice) ||
          writtenTarget(*earlier) == CUDAFunctionTarget::Host ||
          sema.IsOverload(&function, earlier, false, /*ConsiderCudaAttrs=*/false))
        continue;
      setTarget(function, isForBoth ? CUDAFunctionTarget::Host : CUDAFunctionTarget::HostDevice);
      return true;
    }
    return false;
  }

  /// Whether two declarations are meant as a host function and a device function.
  bool isOverloadForClang(const FunctionDecl &function, const FunctionDecl &earlier) const {
    if (earlier.isDefined())
      return true;
    if (isa<CXXMethodDecl>(function) || writtenTarget(function) == CUDAFunctionTarget::HostDevice)
      return false;
    if (sema.SourceMgr.isInSystemHeader(function.getLocation()))
      return !isRuntimeTemplate(function);
    // Each names its side, so the body of one must not stand in for the other.
    auto namesItsSide = [](const FunctionDecl &each) {
      return each.hasAttr<CUDAHostAttr>() || each.hasAttr<CUDADeviceAttr>();
    };
    return namesItsSide(function) && namesItsSide(earlier);
  }

  /// The toolkit declares `cudaMalloc<T>` and its kin for the device, and defines them for the
  /// host.
  static bool isRuntimeTemplate(const FunctionDecl &function) {
    return function.getDescribedFunctionTemplate() && function.getIdentifier() &&
           function.getName().starts_with("cuda") &&
           function.getDeclContext()->getRedeclContext()->isTranslationUnit();
  }

  /// clang then infers the space from the members and bases, as nvcc does unless it is virtual.
  void ignoreSingleSpace(CXXMethodDecl &method) const {
    bool mayBeVirtual = isa<CXXDestructorDecl>(method) &&
                        (method.isVirtualAsWritten() || method.getParent()->isPolymorphic());
    if (!mayBeVirtual && writtenTarget(method) != CUDAFunctionTarget::HostDevice)
      method.dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
  }

  static bool isExplicitSpecialization(const FunctionDecl &function) {
    unsigned lists = function.getNumTemplateParameterLists();
    return !function.getDescribedFunctionTemplate() && lists != 0 &&
           function.getTemplateParameterList(lists - 1)->size() == 0;
  }

  bool mergeWithEarlier(FunctionDecl &function, ArrayRef<FunctionDecl *> namesakes) {
    CUDAFunctionTarget target = writtenTarget(function);
    if (llvm::all_of(namesakes,
                     [&](auto *namesake) { return writtenTarget(*namesake) == target; }) ||
        (isExplicitSpecialization(function) && !isa<CXXMethodDecl>(function)))
      return false;
    auto same = llvm::to_vector(llvm::make_filter_range(namesakes, [&](FunctionDecl *namesake) {
      return !sema.IsOverload(&function, namesake, false, /*ConsiderCudaAttrs=*/false);
    }));
    if (same.size() != 1)
      return !same.empty();
    FunctionDecl &earlier = *same.front();
    CUDAFunctionTarget earlierTarget = writtenTarget(earlier);
    bool isKernel = llvm::is_contained({target, earlierTarget}, CUDAFunctionTarget::Global);
    bool hasNoSpace = target == CUDAFunctionTarget::Host && !function.hasAttr<CUDAHostAttr>();
    if (target == earlierTarget || isKernel)
      return true;
    // A friend or a specialisation only refers to the function.
    if (earlierTarget == CUDAFunctionTarget::HostDevice ||
        (hasNoSpace && (function.getFriendObjectKind() || isExplicitSpecialization(function)))) {
      setTarget(function, earlierTarget);
      if (target == CUDAFunctionTarget::Device && widened.contains(&earlier))
        widened.insert(&function);
    } else if (!isOverloadForClang(function, earlier)) {
      setTarget(function, CUDAFunctionTarget::HostDevice);
      for (FunctionDecl *redeclaration : earlier.redecls())
        setTarget(*redeclaration, CUDAFunctionTarget::HostDevice);
      if (target != CUDAFunctionTarget::HostDevice && !sema.LangOpts.CUDAIsDevice)
        widened.insert(&function);
    }
    return true;
  }

  /// Which template it specialises is not known yet, so all that it could must agree.
  void inheritFromTemplate(FunctionDecl &function, ArrayRef<FunctionDecl *> namesakes) {
    llvm::SmallSet<CUDAFunctionTarget, 2> targets;
    for (FunctionDecl *pattern : namesakes)
      if (pattern->getDescribedFunctionTemplate() &&
          (pattern->getNumParams() == function.getNumParams() ||
           llvm::any_of(pattern->parameters(), std::mem_fn(&Decl::isParameterPack))))
        targets.insert(writtenTarget(*pattern));
    if (targets.size() == 1 && !targets.contains(writtenTarget(function)))
      setTarget(function, *targets.begin());
  }

  Sema &sema;
  /// Sema owns it.
  InstantiationMatcher *matcher;
  GuideFinder guides;
  llvm::DenseSet<FunctionDecl *> widened;
  tok::TokenKind previous = tok::semi;
  bool startsDeclaration = false;
  bool isInstantiation = false;
  /// The parser has looked ahead to `= default`.
  bool isDefaulted = false;
};

} // namespace

std::unique_ptr<Rule> createRedeclarationRule(Sema &sema) {
  return std::make_unique<RedeclarationRule>(sema);
}

} // namespace xvcc::dialect

// A marker is a call of an empty constexpr function, so constant evaluation does not notice it.
// Marking statements rather than operations covers whatever clang emits for them.
//
//   float f(float x) {                     float f(float x) { entry(outer);
//     x += 1;                                x += 1;
//   #pragma xvcc fp ftz(on)                  region(inner);
//     return x * g();                        return x * g((region(g's), 2 * y, region(inner)));
//   }                                      }
#include "flags/frontend/FunctionMarker.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/ASTMutationListener.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/StringSet.h>

using namespace clang;

namespace xvcc {
namespace {

using Span = PolicyScopes::Span;

bool isInStandardNamespace(const FunctionDecl &function) {
  const DeclContext *context = function.getDeclContext()->getRedeclContext();
  while (context->isInlineNamespace())
    context = context->getParent();
  const auto *space = dyn_cast<NamespaceDecl>(context);
  return space && space->getName() == "std";
}

/// Whether `function` is a header's spelling of a Math API function, such as std::sin(float).
bool isMathWrapper(const FunctionDecl &function) {
  static const llvm::StringSet<> names{
#define XVCC_MATH_FUNCTION(name, ...) #name,
#define XVCC_MATH_OVERLOAD(name, ...) #name,
#include "mathlib/functions.def"
      "fpclassify",    "isnormal",    "isgreater", "isgreaterequal", "isless",   "islessequal",
      "islessgreater", "isunordered", "__mulsc3",  "__muldc3",       "__divsc3", "__divdc3"};
  if (!function.getIdentifier())
    return false;
  bool isInSystemHeader =
      function.getASTContext().getSourceManager().isInSystemHeader(function.getLocation());
  if (isInSystemHeader && function.hasAttr<ArtificialAttr>())
    return true;
  auto isNumber = [](const ParmVarDecl *parameter) {
    return parameter->getType()->getPointeeOrArrayElementType()->isRealType() &&
           !parameter->getType()->isReferenceType();
  };
  bool isGlobal = function.getDeclContext()->getRedeclContext()->isTranslationUnit();
  return names.contains(function.getName()) && llvm::all_of(function.parameters(), isNumber) &&
         (isGlobal ? isInSystemHeader : isInStandardNamespace(function));
}

/// Whether a pragma in the middle of an expression matters to this part of it.
bool hasPolicy(const Expr &expression) {
  auto isFloating = [](const Stmt *part) {
    const auto *value = dyn_cast_or_null<Expr>(part);
    return value && value->getType()->hasFloatingRepresentation();
  };
  if (!isa<BinaryOperator, UnaryOperator, CallExpr, CastExpr>(expression) ||
      !expression.isOrdinaryOrBitFieldObject() || expression.getExprLoc().isInvalid())
    return false;
  if (const auto *cast = dyn_cast<CastExpr>(&expression);
      cast && cast->getCastKind() == CK_LValueToRValue) {
    const auto *name = dyn_cast<DeclRefExpr>(cast->getSubExpr()->IgnoreParens());
    return !name || name->getDecl()->getType()->isReferenceType();
  }
  // The conversions that a cast makes are nodes below it.
  if (const auto *cast = dyn_cast<ImplicitCastExpr>(&expression);
      cast && cast->isPartOfExplicitCast())
    return false;
  if (isa<ExplicitCastExpr>(expression))
    return isFloating(&expression) || isFloating(cast<CastExpr>(expression).getSubExprAsWritten());
  if (const auto *unary = dyn_cast<UnaryOperator>(&expression);
      unary && unary->isIncrementDecrementOp())
    return true;
  if (const auto *binary = dyn_cast<BinaryOperator>(&expression);
      binary && binary->isAssignmentOp())
    return true;
  return isa<CXXOperatorCallExpr>(expression) || isFloating(&expression) ||
         llvm::any_of(expression.children(), isFloating);
}

/// The token that decides an expression's policy. An implicit conversion has none of its own.
SourceLocation placeOf(const Expr &expression) { return expression.IgnoreImpCasts()->getExprLoc(); }

/// Whether `child` is a branch of `parent` or the body of its loop.
bool isBodyOf(const Stmt *child, const Stmt &parent) {
  if (const auto *choice = dyn_cast<IfStmt>(&parent))
    return child == choice->getThen() || child == choice->getElse();
  if (const auto *loop = dyn_cast<DoStmt>(&parent))
    return child == loop->getBody();
  return isa<ForStmt, CXXForRangeStmt, WhileStmt, SwitchStmt>(parent) &&
         child == *std::next(parent.child_begin(), llvm::range_size(parent.children()) - 1);
}

/// Whether `child` can run right after the body of the loop `parent`.
bool followsBodyOf(const Stmt *child, const Stmt &parent) {
  if (const auto *loop = dyn_cast<ForStmt>(&parent))
    return child != loop->getInit() && child != loop->getBody();
  if (const auto *loop = dyn_cast<CXXForRangeStmt>(&parent))
    return child == loop->getInc();
  return isa<WhileStmt, DoStmt>(parent) && !isBodyOf(child, parent);
}

/// Where the expression that a loop's condition or step starts with is kept.
Stmt *&firstExpressionOf(Stmt *&part) {
  auto *declaration = dyn_cast<DeclStmt>(part);
  return declaration ? *cast<VarDecl>(*declaration->decl_begin())->getInitAddress() : part;
}

/// Where a label keeps the statement that it labels, or null if `statement` is no label.
Stmt **labelledBy(Stmt &statement) {
  if (auto *attributed = dyn_cast<AttributedStmt>(&statement))
    return labelledBy(*attributed->getSubStmt());
  if (!isa<LabelStmt, SwitchCase>(statement))
    return nullptr;
  return &*std::next(statement.child_begin(), llvm::range_size(statement.children()) - 1);
}

/// Null unless `expression` initialises an array and leaves elements out.
Expr *arrayFillerOf(Expr &expression) {
  if (auto *list = dyn_cast<InitListExpr>(&expression))
    return list->getArrayFiller();
  auto *list = dyn_cast<CXXParenListInitExpr>(&expression);
  return list ? list->getArrayFiller() : nullptr;
}

/// Builds the pieces of syntax that hold markers.
class MarkerBuilder {
public:
  MarkerBuilder(ASTContext &context, const PolicyScopes &scopes)
      : context(context), scopes(scopes) {}

  bool isSameRegion(Span left, Span right) { return regionCallee(left) == regionCallee(right); }

  Expr *region(Span span, SourceLocation at) { return call(regionCallee(span), at); }
  Expr *entry(Span span, SourceLocation at) {
    return call(callee(entryMarker.str() + scopes.region(span).encode()), at);
  }
  Expr *mathWrapper(SourceLocation at) { return call(callee(mathWrapperMarker), at); }

  /// `(region(span), expression)`
  Expr *startIn(Span span, Expr *expression) {
    SourceLocation at = expression->getExprLoc();
    return BinaryOperator::Create(context, region(span, at), expression, BO_Comma,
                                  expression->getType(), expression->getValueKind(),
                                  expression->getObjectKind(), at, {});
  }

  /// Evaluates `expression` in `inner`, and then returns to `outer`. An instantiation shares
  /// nodes with its template, and the opaque value keeps later ones from rebuilding this.
  Expr *evaluateIn(Span inner, Expr *expression, Span outer) {
    SourceLocation at = expression->getExprLoc();
    Expr *sequence = PseudoObjectExpr::Create(
        context, expression, {region(inner, at), expression, region(outer, at)}, 1);
    auto *opaque = new (context) OpaqueValueExpr(at, sequence->getType(), sequence->getValueKind(),
                                                 sequence->getObjectKind(), sequence);
    opaque->setIsUnique(true);
    return opaque;
  }

  CompoundStmt *block(ArrayRef<Stmt *> statements, const Stmt &original) {
    const auto *compound = dyn_cast<CompoundStmt>(&original);
    return CompoundStmt::Create(context, statements,
                                compound ? compound->getStoredFPFeaturesOrDefault()
                                         : FPOptionsOverride(),
                                original.getBeginLoc(), original.getEndLoc());
  }

private:
  FunctionDecl *regionCallee(Span span) {
    FunctionDecl *&function = regionCallees[span];
    if (!function)
      function = callee(regionMarker.str() + scopes.region(span).encode());
    return function;
  }

  /// The code generator never hears of this definition, so it emits only a declaration.
  FunctionDecl *callee(StringRef symbol) {
    FunctionDecl *&function = callees[symbol];
    if (function)
      return function;
    QualType type = context.getFunctionType(context.VoidTy, {}, {});
    function = FunctionDecl::Create(context, context.getTranslationUnitDecl(), {}, {},
                                    &context.Idents.get("__xvcc_marker"), type,
                                    context.getTrivialTypeSourceInfo(type), SC_None, false, true,
                                    true, ConstexprSpecKind::Constexpr);
    function->setBody(CompoundStmt::Create(context, {}, {}, {}, {}));
    function->addAttr(AsmLabelAttr::CreateImplicit(context, symbol));
    function->addAttr(CUDAHostAttr::CreateImplicit(context));
    function->addAttr(CUDADeviceAttr::CreateImplicit(context));
    function->addAttr(NoThrowAttr::CreateImplicit(context));
    function->addAttr(NoDebugAttr::CreateImplicit(context));
    function->setIsUsed();
    return function;
  }

  Expr *call(FunctionDecl *function, SourceLocation at) {
    auto *name =
        new (context) DeclRefExpr(context, function, false, function->getType(), VK_LValue, at);
    Expr *pointer = ImplicitCastExpr::Create(context, context.getPointerType(function->getType()),
                                             CK_FunctionToPointerDecay, name, nullptr, VK_PRValue,
                                             FPOptionsOverride());
    return CallExpr::Create(context, pointer, {}, context.VoidTy, VK_PRValue, at, {});
  }

  ASTContext &context;
  const PolicyScopes &scopes;
  llvm::StringMap<FunctionDecl *> callees;
  llvm::DenseMap<Span, FunctionDecl *> regionCallees;
};

/// Marks one function.
class BodyMarker {
public:
  BodyMarker(FunctionDecl &function, CompoundStmt &body, const PolicyScopes &scopes,
             MarkerBuilder &builder)
      : function(function), body(body), scopes(scopes), builder(builder) {}

  /// Returns the block that takes the place of the body.
  CompoundStmt *run() {
    Span start = scopes.spanAt(body.getLBracLoc());
    SmallVector<Stmt *> statements;
    if (!builder.isSameRegion(start, 0))
      statements.push_back(builder.entry(start, body.getLBracLoc()));
    if (auto *constructor = dyn_cast<CXXConstructorDecl>(&function))
      for (CXXCtorInitializer *&initializer : constructor->inits())
        markInitializer(initializer, start);

    hasOwnPragmas = start != scopes.spanAt(body.getRBracLoc());
    appendMarked(statements, llvm::to_vector(body.body()), start);
    return builder.block(statements, body);
  }

private:
  void markInitializer(CXXCtorInitializer *&initializer, Span current) {
    Stmt *value = initializer->getInit();
    mark(value, current);
    if (value == initializer->getInit() || !initializer->isAnyMemberInitializer())
      return;
    ASTContext &context = function.getASTContext();
    auto rebuild = [&](auto *member) {
      return new (context) CXXCtorInitializer(context, member, initializer->getMemberLocation(),
                                              initializer->getLParenLoc(), cast<Expr>(value),
                                              initializer->getRParenLoc());
    };
    initializer = initializer->isMemberInitializer() ? rebuild(initializer->getMember())
                                                     : rebuild(initializer->getIndirectMember());
  }

  Span spanOfStatement(const Stmt *statement) const {
    // The attribute of a `#pragma unroll` has no token.
    while (const auto *attributed = dyn_cast<AttributedStmt>(statement))
      statement = attributed->getSubStmt();
    return scopes.spanAt(statement->getBeginLoc());
  }

  /// Appends the statements of a block, with a marker wherever the region may change.
  void appendMarked(SmallVectorImpl<Stmt *> &marked, ArrayRef<Stmt *> statements, Span start) {
    // A jump into a loop can make the end of a block the only way to its start.
    std::optional<Span> current;
    for (Stmt *statement : statements) {
      if (!hasOwnPragmas) {
        mark(marked.emplace_back(statement), start);
        continue;
      }
      // `case 1: s` becomes `case 1: marker; s`, so that the scope of a declaration stays.
      Stmt **afterLabels = nullptr;
      for (; Stmt **labelled = labelledBy(*statement); statement = *labelled) {
        if (!afterLabels)
          marked.push_back(statement);
        afterLabels = labelled;
      }
      Span span = spanOfStatement(statement);
      if (afterLabels)
        *afterLabels = builder.region(span, statement->getBeginLoc());
      else if (current != span)
        marked.push_back(builder.region(span, statement->getBeginLoc()));
      current = isa<Expr, DeclStmt>(statement) ? std::optional(span) : std::nullopt;
      mark(marked.emplace_back(statement), span);
    }
  }

  Stmt *markedBlock(ArrayRef<Stmt *> statements, const Stmt &original, Span current) {
    SmallVector<Stmt *> marked;
    appendMarked(marked, statements, current);
    return builder.block(marked, original);
  }

  /// Marks what `slot` holds, which starts to run in `current`, and may replace it.
  void mark(Stmt *&slot, Span current) {
    if (auto *expression = dyn_cast<Expr>(slot)) {
      slot = markedExpression(expression, current);
    } else if (auto *compound = dyn_cast<CompoundStmt>(slot); compound && hasOwnPragmas) {
      slot = markedBlock(llvm::to_vector(compound->body()), *compound, current);
    } else if (auto *declarations = dyn_cast<DeclStmt>(slot)) {
      for (Decl *declaration : declarations->decls())
        if (auto *variable = dyn_cast<VarDecl>(declaration);
            variable && variable->hasLocalStorage() && variable->hasInit() &&
            !variable->isConstexpr())
          mark(*variable->getInitAddress(), current);
    } else {
      markChildren(*slot, current);
    }
  }

  void markChildren(Stmt &parent, Span current) {
    for (Stmt *&child : parent.children()) {
      if (!child)
        continue;
      if (hasOwnPragmas && isBodyOf(child, parent) && !isa<CompoundStmt>(child))
        child = markedBlock(child, *child, current);
      else
        mark(child, current);
      if (hasOwnPragmas && followsBodyOf(child, parent)) {
        Stmt *&first = firstExpressionOf(child);
        first = builder.startIn(current, cast<Expr>(first));
      }
    }
  }

  Expr *markedExpression(Expr *expression, Span current) {
    // These are constant or not evaluated. A lambda's body is a function of its own.
    if (isa<ConstantExpr, UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, PseudoObjectExpr>(expression))
      return expression;
    if (auto *lambda = dyn_cast<LambdaExpr>(expression)) {
      for (Expr *&capture : lambda->capture_inits())
        capture = capture ? markedExpression(capture, current) : nullptr;
      return expression;
    }
    // These two are not among the children, and are no operations themselves.
    if (Expr *filler = arrayFillerOf(*expression))
      markedExpression(filler, current);
    if (auto *copy = dyn_cast<ArrayInitLoopExpr>(expression))
      markChildren(*copy->getCommonExpr()->getSourceExpr(), current);

    Expr *written = expression;
    if (auto *argument = dyn_cast<CXXDefaultArgExpr>(expression))
      written = argument->getExpr();
    else if (auto *initializer = dyn_cast<CXXDefaultInitExpr>(expression))
      written = initializer->getExpr();
    bool isFromElsewhere = written != expression;
    Span span = isFromElsewhere || hasPolicy(*written) ? scopes.spanAt(placeOf(*written)) : current;
    if (isFromElsewhere)
      markedExpression(written, span);
    else
      markChildren(*expression, span);

    bool holdsStatements = hasOwnPragmas && isa<StmtExpr>(expression);
    return holdsStatements || (span != current && !builder.isSameRegion(span, current))
               ? builder.evaluateIn(span, expression, current)
               : expression;
  }

  FunctionDecl &function;
  CompoundStmt &body;
  const PolicyScopes &scopes;
  MarkerBuilder &builder;
  bool hasOwnPragmas = false;
};

/// CUDA lets a `__shared__` variable have an empty constructor or destructor, so it must stay so.
bool doesNothing(const FunctionDecl &function) {
  const auto *constructor = dyn_cast<CXXConstructorDecl>(&function);
  auto isDefaultConstruction = [](const CXXCtorInitializer *initializer) {
    const auto *construction = dyn_cast<CXXConstructExpr>(initializer->getInit());
    return construction && construction->getNumArgs() == 0;
  };
  return function.hasTrivialBody() &&
         (!constructor || llvm::all_of(constructor->inits(), isDefaultConstruction));
}

/// Marks each function as late as it can, when Sema has no more use for the body.
class FunctionMarker : public ASTConsumer, ASTMutationListener {
public:
  explicit FunctionMarker(const PolicyScopes &scopes) : scopes(scopes) {}

  void Initialize(ASTContext &context) override { builder.emplace(context, scopes); }
  ASTMutationListener *GetASTMutationListener() override { return this; }

  void DeclarationMarkedUsed(const Decl *declaration) override {
    if (const auto *function = dyn_cast<FunctionDecl>(declaration))
      pending.push_back(const_cast<FunctionDecl *>(function));
  }

  void HandleInlineFunctionDefinition(FunctionDecl *function) override {
    definedInClass.push_back(function);
  }

  bool HandleTopLevelDecl(DeclGroupRef declarations) override {
    // The code generator also waits with these, since their linkage is not known before.
    for (FunctionDecl *function : std::exchange(definedInClass, {}))
      see(function);
    for (Decl *declaration : declarations)
      see(declaration);
    return true;
  }

  void HandleTranslationUnit(ASTContext &) override {
    for (FunctionDecl *function : pending) {
      // A lambda that became a pointer is called through its invoker.
      auto *method = dyn_cast<CXXMethodDecl>(function);
      if (method && method->isLambdaStaticInvoker())
        function = method->getParent()->getLambdaCallOperator();
      mark(function->getDefinition());
    }
  }

private:
  void see(Decl *declaration) {
    if (isa<NamespaceDecl, LinkageSpecDecl>(declaration))
      for (Decl *member : cast<DeclContext>(declaration)->decls())
        see(member);
    auto *function = dyn_cast<FunctionDecl>(declaration);
    if (!isDeviceDefinition(function))
      return;
    if (function->getASTContext().DeclMustBeEmitted(function))
      mark(function);
    // The code generator calls __divsc3 and its kin without Sema's knowing.
    else if (function->isTemplateInstantiation() || isMathWrapper(*function))
      pending.push_back(function);
  }

  static bool isDeviceDefinition(const FunctionDecl *function) {
    return function && function->doesThisDeclarationHaveABody() && !function->isTemplated() &&
           (function->hasAttr<CUDADeviceAttr>() || function->hasAttr<CUDAGlobalAttr>() ||
            function->isImplicit() || function->isDefaulted());
  }

  void mark(FunctionDecl *function) {
    if (!isDeviceDefinition(function) || !marked.insert(function).second ||
        function->getASTContext().getDiagnostics().hasErrorOccurred())
      return;
    Stmt *whole = function->getBody();
    if (!whole || doesNothing(*function))
      return;
    // The braces of a coroutine or a function-try-block are its first child.
    Stmt *&slot = isa<CompoundStmt>(whole) ? whole : *whole->child_begin();
    auto *body = cast<CompoundStmt>(slot);
    if (isMathWrapper(*function))
      slot = builder->block({builder->mathWrapper(body->getLBracLoc()), body}, *body);
    else if (scopes.sawPragma())
      slot = BodyMarker(*function, *body, scopes, *builder).run();
    function->setBody(whole);
  }

  const PolicyScopes &scopes;
  std::optional<MarkerBuilder> builder;
  std::vector<FunctionDecl *> definedInClass;
  std::vector<FunctionDecl *> pending;
  llvm::DenseSet<FunctionDecl *> marked;
};

} // namespace

std::unique_ptr<ASTConsumer> createFunctionMarker(const PolicyScopes &scopes) {
  return std::make_unique<FunctionMarker>(scopes);
}

} // namespace xvcc

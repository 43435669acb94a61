// nvcc checks a template's body only when it is instantiated, so these pass:
//
//   template <bool Logs> __global__ void k() { if constexpr (Logs) hostFunction(); }
//   template <class T> struct S { const int a; void unused() { a = 1; } };
//
// clang reports them when it reads the template. This rule holds such an error back, and gives it
// when an instantiation keeps the statement.
#include "compat/dialect/Contains.h"
#include "compat/dialect/Rule.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

constexpr std::array errorsThatWait = {diag::err_ovl_no_viable_function_in_call,
                                       diag::err_ovl_no_viable_member_function_in_call,
                                       diag::err_typecheck_assign_const, diag::err_no_member};

struct Message {
  explicit Message(const Diagnostic &diagnostic) : place(diagnostic.getLocation()) {
    diagnostic.FormatDiagnostic(text);
  }
  SourceLocation place;
  SmallString<0> text;
};

struct HeldError {
  const FunctionDecl *function;
  /// The error, and then its notes.
  SmallVector<Message> messages;
};

class UninstantiatedCodeRule : public Rule {
public:
  explicit UninstantiatedCodeRule(Sema &sema) : sema(sema) {}

  bool forgives(const Diagnostic &error) override {
    const FunctionDecl *function = sema.getCurFunctionDecl();
    if (!llvm::is_contained(errorsThatWait, error.getID()) || !function ||
        !function->isDependentContext() || !sema.getCurFunction() || sema.inTemplateInstantiation())
      return false;
    held.push_back({function, {Message(error)}});
    return true;
  }

  void seeForgivenNote(const Diagnostic &note) override { held.back().messages.emplace_back(note); }

  void finish(Decl &declaration) override {
    const auto *function = dyn_cast<FunctionDecl>(&declaration);
    const FunctionDecl *pattern = function ? function->getTemplateInstantiationPattern() : nullptr;
    if (!pattern || held.empty())
      return;
    reportIf([&](const HeldError &error) {
      SourceLocation place = error.messages.front().place;
      return isWithin(place, pattern->getSourceRange()) && !isDiscarded(place, *function);
    });
  }

  /// An invalid template is never instantiated, even where it is used.
  void finishFile() override {
    reportIf([](const HeldError &error) { return error.function->isInvalidDecl(); });
  }

private:
  bool isWithin(SourceLocation place, SourceRange range) const {
    return sema.SourceMgr.isPointWithin(place, range.getBegin(), range.getEnd());
  }

  /// An instantiation keeps an empty statement, with its range, for each branch that it drops.
  bool isDiscarded(SourceLocation place, const FunctionDecl &instantiation) const {
    auto dropsPlace = [&](const Stmt &statement) {
      const auto *branch = dyn_cast<IfStmt>(&statement);
      std::optional<const Stmt *> kept =
          branch ? branch->getNondiscardedCase(sema.Context) : std::nullopt;
      if (!kept)
        return false;
      const Stmt *dropped = *kept == branch->getThen() ? branch->getElse() : branch->getThen();
      return dropped && isWithin(place, dropped->getSourceRange());
    };
    return contains(instantiation.getBody(), dropsPlace) &&
           !contains(instantiation.getBody(), llvm::IsaPred<RecoveryExpr>);
  }

  void reportIf(llvm::function_ref<bool(const HeldError &)> isDue) {
    std::vector<HeldError> due;
    for (HeldError &error : std::exchange(held, {}))
      (isDue(error) ? due : held).push_back(std::move(error));
    for (const HeldError &error : due)
      for (auto [index, message] : llvm::enumerate(error.messages)) {
        auto level = index == 0 ? DiagnosticsEngine::Error : DiagnosticsEngine::Note;
        sema.Diags.Report(message.place, sema.Diags.getCustomDiagID(level, "%0"))
            << message.text.str();
      }
  }

  Sema &sema;
  std::vector<HeldError> held;
};

} // namespace

std::unique_ptr<Rule> createUninstantiatedCodeRule(Sema &sema) {
  return std::make_unique<UninstantiatedCodeRule>(sema);
}

} // namespace xvcc::dialect

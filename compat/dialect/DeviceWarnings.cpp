// nvcc's host compiler never sees device code, so its warnings don't apply there:
//
//   __global__ void k(int n) { if (threadIdx.x < n) ... }     passes -Xcompiler -Wextra,-Werror
//
// The device side gives that code's own warnings.
#include "compat/dialect/Rule.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/SemaCUDA.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

/// Acts as a pair of diagnostic pragmas around each definition would. Those go by place, so they
/// also hold for what clang parses or instantiates later.
class DeviceWarningRule : public Rule {
public:
  explicit DeviceWarningRule(Sema &sema) : sema(sema), sources(sema.SourceMgr) {}

  void seeDeclarator(Decl &declaration) override {
    auto *function = dyn_cast<FunctionDecl>(&declaration);
    bool startsDefinition = previous == tok::l_brace || previous == tok::colon;
    if (sema.LangOpts.CUDAIsDevice || !function || !startsDefinition || part != Part::Outside ||
        !llvm::is_contained({CUDAFunctionTarget::Device, CUDAFunctionTarget::Global},
                            sema.CUDA().IdentifyTarget(function)))
      return;
    SourceLocation start = sources.getExpansionLoc(function->getLocation());
    // The first function of a macro has covered the whole of it.
    if (sources.isInSystemHeader(start) || start == std::exchange(lastStart, start))
      return;
    sema.Diags.pushMappings(start);
    // This only makes the state that the next line changes.
    sema.Diags.setSeverity(diag::warn_unused_parameter, diag::Severity::Ignored, start);
    sema.Diags.setIgnoreAllWarnings(true);
    part = previous == tok::colon ? Part::Initializers : Part::Body;
    depth = part == Part::Body ? 1 : 0;
  }

  void seeToken(Token &token) override {
    tok::TokenKind before = std::exchange(previous, token.getKind());
    if (part == Part::Outside)
      return;
    if (token.is(tok::l_brace) && depth++ == 0 &&
        llvm::is_contained({tok::r_paren, tok::r_brace, tok::ellipsis}, before))
      part = Part::Body;
    if (token.is(tok::r_brace) && --depth == 0 && part == Part::Body) {
      part = Part::Outside;
      sema.Diags.popMappings(
          sources.getExpansionRange(token.getLocation()).getEnd().getLocWithOffset(1));
    }
  }

private:
  enum class Part { Outside, Initializers, Body };

  Sema &sema;
  const SourceManager &sources;
  tok::TokenKind previous = tok::semi;
  Part part = Part::Outside;
  int depth = 0;
  SourceLocation lastStart;
};

} // namespace

std::unique_ptr<Rule> createDeviceWarningRule(Sema &sema) {
  return std::make_unique<DeviceWarningRule>(sema);
}

} // namespace xvcc::dialect

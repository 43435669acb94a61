// The clang plugin `xvcc`, which carries the pragmas into the device side's IR:
//
//   clang++ -fplugin=frontend.so -Xclang -plugin-arg-xvcc -Xclang "policy=ftz(on) fmad(off)"
//
// On the host side it only checks them. Under -E clang does not start it, and prints them. With the
// argument "outline=FILE" it also writes where pragmas could be added.
#include "flags/frontend/FunctionMarker.h"
#include "flags/frontend/Outline.h"
#include "flags/frontend/Pragmas.h"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Lex/PPCallbacks.h>
#include <clang/Lex/Preprocessor.h>

using namespace clang;

namespace xvcc {
namespace {

/// Keeps the scopes for as long as the preprocessor lives.
struct ScopesOwner : PPCallbacks {
  explicit ScopesOwner(Policy filePolicy) : scopes(filePolicy) {}
  PolicyScopes scopes;
};

class PragmaPlugin : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &compiler,
                 const std::vector<std::string> &arguments) override {
    for (StringRef argument : arguments) {
      if (argument.consume_front("outline=")) {
        outlinePath = argument;
        continue;
      }
      llvm::Expected<Policy> policy = argument.consume_front("policy=")
                                          ? Policy::parse(argument)
                                          : llvm::createStringError("unknown: " + argument);
      if (!policy) {
        DiagnosticsEngine &diagnostics = compiler.getDiagnostics();
        diagnostics.Report(
            diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "xvcc plugin argument: %0"))
            << toString(policy.takeError());
        return false;
      }
      filePolicy = *policy;
    }
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    Preprocessor &preprocessor = compiler.getPreprocessor();
    auto owner = std::make_unique<ScopesOwner>(filePolicy);
    PolicyScopes &scopes = owner->scopes;
    preprocessor.addPPCallbacks(std::move(owner));
    followScopes(preprocessor, scopes);
    readXvccPragmas(preprocessor, scopes);
    if (!compiler.getLangOpts().CUDAIsDevice)
      return std::make_unique<ASTConsumer>();
    readClangPragmas(preprocessor, scopes);
    std::vector<std::unique_ptr<ASTConsumer>> consumers;
    if (!outlinePath.empty())
      consumers.push_back(createOutliner(preprocessor, outlinePath));
    consumers.push_back(createFunctionMarker(scopes));
    return std::make_unique<MultiplexConsumer>(std::move(consumers));
  }

  Policy filePolicy;
  std::string outlinePath;
};

const FrontendPluginRegistry::Add<PragmaPlugin> registration("xvcc", "floating-point pragmas");

} // namespace
} // namespace xvcc

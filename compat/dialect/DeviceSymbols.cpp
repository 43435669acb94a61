// With nvcc every device variable is a symbol that the host can name, and only `__constant__` puts
// one in constant memory:
//
//   __device__ const double table[12000] = {...};       in global memory
//   cudaMemcpyFromSymbol(copy, table, sizeof table);
//   double first = table[i];                            the host has a constant's value too
#include "compat/dialect/Rule.h"
#include "compat/dialect/Statements.h"
#include "compat/hostpass/ConstantShadows.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Mangle.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace xvcc::dialect {
namespace {

template <class Space> bool isWrittenWith(const VarDecl &variable) {
  return llvm::any_of(variable.specific_attrs<Space>(),
                      [](const Space *space) { return !space->isImplicit(); });
}

bool isDeviceVariable(const VarDecl &variable) {
  return variable.isFileVarDecl() && !variable.isTemplated() &&
         !variable.hasAttr<CUDASharedAttr>() &&
         (isWrittenWith<CUDADeviceAttr>(variable) || isWrittenWith<CUDAConstantAttr>(variable));
}

/// The host has no device function to point to.
bool mayHoldFunction(QualType type) {
  const Type *element = type->getBaseElementTypeUnsafe();
  const CXXRecordDecl *record = element->getAsCXXRecordDecl();
  if (!record)
    return element->isFunctionPointerType() || element->isFunctionReferenceType() ||
           element->isVoidPointerType() || element->isMemberFunctionPointerType();
  return record->isDynamicClass() ||
         llvm::any_of(record->bases(),
                      [](auto &base) { return mayHoldFunction(base.getType()); }) ||
         llvm::any_of(record->fields(),
                      [](auto *field) { return mayHoldFunction(field->getType()); });
}

class DeviceSideRule : public Rule {
public:
  explicit DeviceSideRule(Sema &sema) : sema(sema) {}

  /// In a namespace, uses come before `finish`.
  void seeToken(Token &) override {
    if (open)
      leaveConstantMemory(*open);
  }

  void seeDeclarator(Decl &declaration) override {
    if (auto *variable = dyn_cast<VarDecl>(&declaration); variable && isDeviceVariable(*variable)) {
      if (open)
        leaveConstantMemory(*open);
      open = variable;
    }
  }

  void finish(Decl &declaration) override {
    if (auto *variable = dyn_cast<VarDecl>(&declaration); variable && isDeviceVariable(*variable)) {
      leaveConstantMemory(*variable);
      keepAsSymbol(*variable);
    }
    forEachStatement(declaration, [&](Stmt &statement) {
      if (auto *declarations = dyn_cast<DeclStmt>(&statement))
        for (Decl *local : declarations->decls())
          if (auto *variable = dyn_cast<VarDecl>(local); variable && variable->isStaticLocal())
            placeInGlobalMemory(*variable);
    });
  }

private:
  /// clang adds this attribute once it has the initialiser, and then overlooks the host's uses.
  static void leaveConstantMemory(VarDecl &variable) {
    if (variable.hasAttr<CUDAConstantAttr>() && !isWrittenWith<CUDAConstantAttr>(variable))
      variable.dropAttr<CUDAConstantAttr>();
  }

  /// The host's use may be under `#ifndef __CUDA_ARCH__`. But a `const __constant__` variable that
  /// clang keeps for the host would no longer fold.
  void keepAsSymbol(VarDecl &variable) {
    if (!variable.isExternallyVisible() && variable.isThisDeclarationADefinition() &&
        !(variable.hasAttr<CUDAConstantAttr>() && variable.getType().isConstQualified()) &&
        !sema.SourceMgr.isInSystemHeader(variable.getLocation()))
      sema.Context.CUDADeviceVarODRUsedByHost.insert(&variable);
  }

  void placeInGlobalMemory(VarDecl &variable) {
    if (variable.getType().isConstQualified() && !variable.hasAttr<CUDADeviceAttr>())
      variable.addAttr(CUDADeviceAttr::CreateImplicit(sema.Context));
  }

  Sema &sema;
  /// The last device variable, whose initialiser may be still to come.
  VarDecl *open = nullptr;
};

class HostSideRule : public Rule {
public:
  explicit HostSideRule(Sema &sema) : sema(sema) {}

  void finish(Decl &declaration) override {
    if (auto *variable = dyn_cast<VarDecl>(&declaration);
        variable && isDeviceVariable(*variable) && variable->getType().isConstQualified())
      constants.insert(variable);
  }

  void finishFile() override {
    if (sema.Diags.hasErrorOccurred())
      return;
    for (VarDecl *variable : constants.takeVector())
      if ((variable->isUsed() || variable->isExternallyVisible()) && variable->hasInit() &&
          !variable->getType().isDestructedType() && !mayHoldFunction(variable->getType()) &&
          variable->hasConstantInitialization())
        defineValue(*variable);
  }

private:
  /// clang gives the host's shadow of a device variable no value. The host pass moves this one
  /// there.
  void defineValue(VarDecl &variable) {
    ASTContext &context = sema.Context;
    std::string name =
        (host::shadowValuePrefix + ASTNameGenerator(context).getName(&variable)).str();
    VarDecl *value = VarDecl::Create(
        context, context.getTranslationUnitDecl(), variable.getBeginLoc(), variable.getLocation(),
        &context.Idents.get(name), variable.getType(), nullptr, SC_Static);
    value->setAttrs({AsmLabelAttr::CreateImplicit(context, name), UsedAttr::CreateImplicit(context),
                     NoDebugAttr::CreateImplicit(context)});
    value->setInit(variable.getInit());
    sema.Consumer.HandleTopLevelDecl(DeclGroupRef(value));
  }

  Sema &sema;
  llvm::SetVector<VarDecl *> constants;
};

} // namespace

std::unique_ptr<Rule> createDeviceSymbolRule(Sema &sema) {
  if (sema.LangOpts.CUDAIsDevice)
    return std::make_unique<DeviceSideRule>(sema);
  return std::make_unique<HostSideRule>(sema);
}

} // namespace xvcc::dialect

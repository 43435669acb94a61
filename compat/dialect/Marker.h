// Tells xvcc-device what the front end learns too late to put in an attribute.
#pragma once

#include <clang/AST/ASTConsumer.h>
#include <clang/Sema/Sema.h>

namespace xvcc::dialect {

/// Defines a device variable that no code uses. A pass finds it by its section, and removes it.
inline void defineMarker(clang::Sema &sema, const llvm::Twine &name, clang::QualType type,
                         llvm::StringRef section) {
  using namespace clang;
  ASTContext &context = sema.Context;
  VarDecl *marker = VarDecl::Create(context, context.getTranslationUnitDecl(), {}, {},
                                    &context.Idents.get(name.str()), type, nullptr, SC_Static);
  marker->setAttrs({CUDADeviceAttr::Create(context), UsedAttr::CreateImplicit(context),
                    LoaderUninitializedAttr::CreateImplicit(context),
                    NoDestroyAttr::CreateImplicit(context), NoDebugAttr::CreateImplicit(context),
                    SectionAttr::CreateImplicit(context, section)});
  sema.Consumer.HandleTopLevelDecl(DeclGroupRef(marker));
}

} // namespace xvcc::dialect

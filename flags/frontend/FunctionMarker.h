// Puts the markers of flags/regions/Markers.h into device functions, just before code generation.
#pragma once

#include "flags/frontend/PolicyScopes.h"

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace xvcc {

/// It must see each declaration before the code generator does.
std::unique_ptr<clang::ASTConsumer> createFunctionMarker(const PolicyScopes &scopes);

} // namespace xvcc

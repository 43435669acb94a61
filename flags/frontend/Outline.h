// Where a pragma may be inserted into a source, for xvcc-tune.
#pragma once

#include <memory>
#include <string>

namespace clang {
class ASTConsumer;
class Preprocessor;
} // namespace clang

namespace xvcc {

/// Writes the functions and the spans of each file that is no system header to `path`, as JSON. A
/// span is the fewest whole lines of statements that a push and a pop can enclose.
std::unique_ptr<clang::ASTConsumer> createOutliner(clang::Preprocessor &preprocessor,
                                                   std::string path);

} // namespace xvcc

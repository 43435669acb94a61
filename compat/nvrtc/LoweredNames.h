// How NVRTC and the clang plugin speak of name expressions.
#pragma once

#include <string_view>

namespace xvcc::nvrtc {

/// For each variable whose name starts so, the plugin prints a line with that name, a space and the
/// symbol that the variable points to.
inline constexpr std::string_view namePrefix = "__xvcc_name_expression_";

} // namespace xvcc::nvrtc

// What NVRTC and the clang plugin tell each other.
#pragma once

#include <string_view>

namespace xvcc::nvrtc {

/// For each variable whose name starts so, the plugin prints a line with that name, a space and the
/// symbol that the variable points to.
inline constexpr std::string_view namePrefix = "__xvcc_name_expression_";

/// While it is defined, what has no qualifier is for the device.
inline constexpr std::string_view defaultDeviceMacro = "__XVCC_DEFAULT_DEVICE";

} // namespace xvcc::nvrtc

// A bundle as text, for programs that expect PTX. It has only comments: a first line, and then the
// bundle's bytes in hexadecimal.
#pragma once

#include <charconv>
#include <optional>
#include <string>

namespace xvcc::bundle {

inline constexpr std::string_view textMark = "// Device code from xvcc in place of PTX, format 1.";

inline std::string toText(std::string_view bundle) {
  constexpr size_t bytesPerLine = 48;
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text(textMark);
  for (size_t index = 0; index < bundle.size(); ++index) {
    if (index % bytesPerLine == 0)
      text += "\n// ";
    auto byte = static_cast<unsigned char>(bundle[index]);
    text += {digits[byte / 16], digits[byte % 16]};
  }
  return text + "\n";
}

/// Nothing for any other text, or for one to which something was added.
inline std::optional<std::string> fromText(std::string_view text) {
  if (constexpr std::string_view byteOrderMark = "\xef\xbb\xbf"; text.starts_with(byteOrderMark))
    text.remove_prefix(byteOrderMark.size());
  if (!text.starts_with(textMark))
    return std::nullopt;
  std::string bundle;
  for (size_t at = textMark.size();
       (at = text.find_first_not_of("/ \r\n", at)) != std::string::npos; at += 2) {
    unsigned char byte = 0;
    if (const char *first = text.data() + at;
        at + 2 > text.size() || std::from_chars(first, first + 2, byte, 16).ptr != first + 2)
      return std::nullopt;
    bundle += static_cast<char>(byte);
  }
  return bundle;
}

} // namespace xvcc::bundle

// Files of tab-separated rows, whose first line is "# xvcc FORMAT VERSION".
#pragma once

#include <string>
#include <vector>

namespace xvcc::accuracy {

using Row = std::vector<std::string>;

std::vector<std::string> split(const std::string &text, char separator);
/// Leaves out comments. Throws if the file is missing or is not of this format and width.
std::vector<Row> readTable(const std::string &path, const std::string &format, size_t columns);
void writeTable(const std::string &path, const std::string &format, const std::vector<Row> &rows);
/// With five significant digits.
std::string formatNumber(double value);

} // namespace xvcc::accuracy

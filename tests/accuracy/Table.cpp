#include "tests/accuracy/Table.h"

#include <cstdio>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace xvcc::accuracy {

std::vector<std::string> split(const std::string &text, char separator) {
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; std::getline(stream, word, separator);)
    words.push_back(word);
  return words;
}

std::vector<Row> readTable(const std::string &path, const std::string &format, size_t columns) {
  std::ifstream file(path);
  std::vector<Row> rows;
  bool hasHeading = false;
  int number = 1;
  for (std::string line; std::getline(file, line); ++number) {
    if (line.ends_with('\r'))
      line.pop_back();
    hasHeading |= number == 1 && line.ends_with("# xvcc " + format);
    if (number == 1 || line.empty() || line.starts_with('#'))
      continue;
    if (rows.emplace_back(split(line, '\t')).size() != columns)
      throw std::runtime_error(path + ":" + std::to_string(number) + ": wrong number of columns");
  }
  if (!hasHeading)
    throw std::runtime_error("cannot read '" + path + "' as a file of the format '" + format + "'");
  return rows;
}

void writeTable(const std::string &path, const std::string &format, const std::vector<Row> &rows) {
  std::ofstream file(path);
  file << "# xvcc " << format << '\n';
  for (const Row &row : rows)
    for (const std::string &cell : row)
      file << cell << (&cell == &row.back() ? '\n' : '\t');
  if (!file.flush())
    throw std::runtime_error("cannot write '" + path + "'");
}

std::string formatNumber(double value) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.5g", value);
  return digits;
}

} // namespace xvcc::accuracy

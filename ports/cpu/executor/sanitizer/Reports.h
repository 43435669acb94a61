#pragma once

#include "ports/cpu/sanitizer/Format.h"

#include <string>

namespace xvcc::cpu::sanitizer {

/// Such as "a.cu:12:5".
std::string nameOf(const Place *place);
/// Such as "thread (5, 0, 0)", for a rank in the running block.
std::string nameOfThread(uint32_t rank);

/// Whether nothing has yet been reported for these two lines, in either order.
bool isFirstReportFor(const Place *place, const Place *other);
/// Prints a fault of the running thread, and makes the program exit with status 1.
void report(const Place *place, const std::string &fault, const std::string &details);

} // namespace xvcc::cpu::sanitizer

// Device code that a program brings as data. Unlike that of its own objects, it may be anything.
#pragma once

#include <string>

namespace xvcc::runtime {

// Each returns a copy of the bundle, which is whole. They take what `xvcc -fatbin`, `-ptx` and
// `-cubin` write.
std::string bundleAt(const void *image);
std::string bundleIn(std::string_view bytes);
std::string bundleInFile(const char *path);

} // namespace xvcc::runtime

#include "compat/libraries/common/Vendor.h"

#include "compat/libraries/common/Failure.h"

#include <dlfcn.h>

namespace xvcc::libraries {

void *Vendor::find(const std::string &name) {
  std::scoped_lock lock(mutex);
  for (const char *file : files)
    if (!library)
      library = dlopen(file, RTLD_LAZY);
  if (!library)
    throw Trouble{Trouble::Unavailable, std::string(dlerror()) + "; install " + package +
                                            ", or add its folder to LD_LIBRARY_PATH"};
  return dlsym(library, name.c_str());
}

void *Vendor::function(const std::string &name) {
  void *found = find(name);
  if (!found)
    throw Trouble{Trouble::Unavailable,
                  std::string(package) + " has no " + name + "; install a newer version"};
  return found;
}

} // namespace xvcc::libraries

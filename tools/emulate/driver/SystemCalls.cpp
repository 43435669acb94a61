// Sends the runtime's use of the kernel driver to its stand-in, and all else to the C library.
#undef _FORTIFY_SOURCE // it would define open() inline
#include "tools/emulate/Settings.h"
#include "tools/emulate/driver/Interposition.h"
#include "tools/emulate/driver/Kfd.h"

#include <cstdarg>
#include <cstdio>
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/kfd_ioctl.h>
#include <string>
#include <sys/ioctl.h>

using namespace xvcc::emulate;

namespace {

template <typename Open> auto withTopologyReplaced(const char *path, Open open) {
  constexpr std::string_view topology = "/sys/devices/virtual/kfd/kfd/topology";
  const char *replacement = path && std::string_view(path).starts_with(topology)
                                ? std::getenv(topologyVariable)
                                : nullptr;
  return replacement ? open((std::string(replacement) + (path + topology.size())).c_str())
                     : open(path);
}

bool isDriverNode(const char *path) {
  using namespace std::string_view_literals;
  return path && (path == "/dev/kfd"sv || path == XVCC_EMULATED_RENDER_NODE ""sv);
}

} // namespace

XVCC_INTERPOSE int open(const char *path, int flags, ...) {
  static auto *next = lookUp<decltype(open)>(RTLD_NEXT, "open");
  if (isDriverNode(path))
    return Kfd::instance().open();
  va_list rest;
  va_start(rest, flags);
  mode_t mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  return next(path, flags, mode);
}

XVCC_INTERPOSE FILE *fopen(const char *path, const char *mode) {
  static auto *next = lookUp<decltype(fopen)>(RTLD_NEXT, "fopen");
  return withTopologyReplaced(path, [&](const char *actual) { return next(actual, mode); });
}

XVCC_INTERPOSE DIR *opendir(const char *path) {
  static auto *next = lookUp<decltype(opendir)>(RTLD_NEXT, "opendir");
  return withTopologyReplaced(path, next);
}

XVCC_INTERPOSE int ioctl(int descriptor, unsigned long request, ...) noexcept {
  static auto *next = lookUp<decltype(ioctl)>(RTLD_NEXT, "ioctl");
  va_list rest;
  va_start(rest, request);
  void *arguments = va_arg(rest, void *);
  va_end(rest);
  if (_IOC_TYPE(request) != AMDKFD_IOCTL_BASE || !Kfd::owns(descriptor))
    return next(descriptor, request, arguments);
  int error = Kfd::instance().control(request, arguments);
  if (error)
    errno = error;
  return error ? -1 : 0;
}

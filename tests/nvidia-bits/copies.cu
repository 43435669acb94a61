// Prints a checksum of each copy to the host, in a program linked with --wrap=cudaMemcpy.
#include <cstdio>
#include <functional>
#include <string_view>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
extern "C" cudaError_t __real_cudaMemcpy(void *, const void *, size_t, cudaMemcpyKind);

extern "C" cudaError_t __wrap_cudaMemcpy(void *to, const void *from, size_t size,
                                         cudaMemcpyKind kind) {
  static int count = 0;
  cudaError_t status = __real_cudaMemcpy(to, from, size, kind);
  if (kind == cudaMemcpyDeviceToHost)
    std::printf("copy_%d %zx\n", count++,
                std::hash<std::string_view>()({static_cast<const char *>(to), size}));
  return status;
}
// NOLINTEND(bugprone-reserved-identifier)

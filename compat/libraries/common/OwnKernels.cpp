#include "compat/libraries/common/Device.h"

namespace xvcc::libraries {

void launchOwn(const std::string &name, size_t threads, cudaStream_t stream, const void *argument) {
  constexpr unsigned blockSize = 128;
  static cudaLibrary_t library = [] {
#pragma clang diagnostic ignored "-Wc23-extensions"
    static constexpr unsigned char image[] = {
#embed XVCC_KERNELS
    };
    cudaLibrary_t loaded = nullptr;
    check(cudaLibraryLoadData(&loaded, image, nullptr, nullptr, 0, nullptr, nullptr, 0));
    return loaded;
  }();
  cudaKernel_t kernel = nullptr;
  void *arguments[] = {const_cast<void *>(argument)};
  check(cudaLibraryGetKernel(&kernel, library, name.c_str()));
  if (threads > 0)
    check(cudaLaunchKernel(kernel, (threads + blockSize - 1) / blockSize, blockSize, arguments, 0,
                           stream));
}

} // namespace xvcc::libraries

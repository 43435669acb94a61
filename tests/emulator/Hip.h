// The little of HIP that the emulator's tests need, loaded at run time. Errors throw.
#pragma once

#include <dlfcn.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace hip {

template <typename... Arguments> int tryCall(const char *name, Arguments... arguments) {
  static void *library = dlopen("libamdhip64.so.6", RTLD_LAZY);
  if (!library)
    throw std::runtime_error(dlerror());
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name))(arguments...);
}

template <typename... Arguments> void call(const char *name, Arguments... arguments) {
  if (int error = tryCall(name, arguments...))
    throw std::runtime_error(std::string(name) + " gave error " + std::to_string(error));
}

template <typename T> class Buffer {
public:
  explicit Buffer(size_t count) : count(count) {
    call("hipMalloc", &pointer, count * sizeof(T));
    call("hipMemset", pointer, 0, count * sizeof(T));
  }
  explicit Buffer(const std::vector<T> &values) : Buffer(values.size()) {
    call("hipMemcpyHtoD", pointer, values.data(), count * sizeof(T));
  }
  Buffer(const Buffer &) = delete;
  ~Buffer() { tryCall("hipFree", pointer); }

  std::vector<T> read() const {
    std::vector<T> values(count);
    call("hipMemcpyDtoH", values.data(), pointer, count * sizeof(T));
    return values;
  }

  T *pointer = nullptr;
  size_t count;
};

struct Size {
  unsigned x = 1, y = 1, z = 1;
};

struct Shape {
  Size grid, block;
  unsigned sharedBytes = 0;
  void *stream = nullptr;
};

class Module {
public:
  explicit Module(const std::string &path) { call("hipModuleLoad", &module, path.c_str()); }

  template <typename... Arguments>
  void launch(const std::string &kernel, Shape shape, Arguments... arguments) const {
    void *function = nullptr;
    call("hipModuleGetFunction", &function, module, kernel.c_str());
    void *pointers[] = {static_cast<void *>(&arguments)..., nullptr};
    call("hipModuleLaunchKernel", function, shape.grid.x, shape.grid.y, shape.grid.z, shape.block.x,
         shape.block.y, shape.block.z, shape.sharedBytes, shape.stream, +pointers, nullptr);
  }

private:
  void *module = nullptr;
};

} // namespace hip

// A program of NVRTC's, and what it has made.
#pragma once

#include "driver.cuh"

#define NVRTC_GET_TYPE_NAME 1
#include <nvrtc.h>

#include <string>

struct Program {
  explicit Program(const char *source, const std::vector<const char *> &headers = {},
                   const std::vector<const char *> &names = {}) {
    OK(nvrtcCreateProgram(&handle, source, "my \"kernels\".cu", static_cast<int>(headers.size()),
                          headers.data(), names.data()));
  }
  Program(const Program &) = delete;
  ~Program() { OK(nvrtcDestroyProgram(&handle)); }

  /// For the first device.
  nvrtcResult compile(std::vector<const char *> options = {}) const {
    cudaDeviceProp device = {};
    must(cudaGetDeviceProperties(&device, 0));
    std::string architecture = "-arch=sm_" + std::to_string(10 * device.major + device.minor);
    options.push_back(architecture.c_str());
    return nvrtcCompileProgram(handle, static_cast<int>(options.size()), options.data());
  }

  std::string log() const { return output(nvrtcGetProgramLogSize, nvrtcGetProgramLog); }
  std::string ptx() const { return output(nvrtcGetPTXSize, nvrtcGetPTX); }
  std::string cubin() const { return output(nvrtcGetCUBINSize, nvrtcGetCUBIN); }

  std::string output(decltype(nvrtcGetPTXSize) getSize, decltype(nvrtcGetPTX) get) const {
    size_t size = 0;
    OK(getSize(handle, &size));
    std::string bytes(size, '?');
    OK(get(handle, bytes.data()));
    return bytes;
  }

  nvrtcProgram handle = nullptr;
};

#include "compat/runtime/core/BundleFile.h"
#include "compat/runtime/core/ContextStack.h"
#include "compat/runtime/cuda/Api.h"
#include "compat/runtime/cudart/Libraries.h"

using namespace xvcc::runtime;

namespace {

/// xvcc's device code is linked already, so a link has one input and gives that back.
struct Link {
  JitOptions options;
  std::string bundle;
};

using Links = Handles<CUlinkState, Link>;

struct Owners {
  std::mutex mutex;
  std::multimap<CUcontext, CUmodule> modules;
};

/// `load` makes a library, which then belongs to the thread's context.
CUresult loadModule(CUmodule *module, const std::function<cudaError_t(cudaLibrary_t *)> &load) {
  return inContext([&] {
    check(load(retyped<cudaLibrary_t *>(module)));
    auto &owners = singleton<Owners>();
    std::scoped_lock lock(owners.mutex);
    owners.modules.emplace(stack::top(), *module);
    return cudaSuccess;
  });
}

CUresult addInput(CUlinkState handle, const std::function<std::string()> &read) {
  return inContext([&] {
    std::shared_ptr<Link> link = Links::instance().at(handle, cudaErrorInvalidResourceHandle);
    link->options.reportOn([&] {
      if (!link->bundle.empty())
        failForLackOf("links of several inputs", "cuLinkAddData and cuLinkAddFile");
      link->bundle = read();
    });
    return cudaSuccess;
  });
}

} // namespace

void xvcc::runtime::unloadModulesOf(CUcontext context) {
  auto &owners = singleton<Owners>();
  std::scoped_lock lock(owners.mutex);
  // One that the program has unloaded is refused, which does no harm.
  while (auto entry = owners.modules.extract(context))
    cudaLibraryUnload(retyped<cudaLibrary_t>(entry.mapped()));
}

CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count,
                            CUjit_option *options, void **values) {
  return loadModule(module, [&](cudaLibrary_t *library) {
    return cudaLibraryLoadData(library, image, retyped<cudaJitOption *>(options), values, count,
                               nullptr, nullptr, 0);
  });
}

CUresult cuModuleLoadData(CUmodule *module, const void *image) {
  return cuModuleLoadDataEx(module, image, 0, nullptr, nullptr);
}

CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image) {
  return cuModuleLoadData(module, image);
}

CUresult cuModuleLoad(CUmodule *module, const char *path) {
  return loadModule(module, [&](cudaLibrary_t *library) {
    return cudaLibraryLoadFromFile(library, path, nullptr, nullptr, 0, nullptr, nullptr, 0);
  });
}

CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode *mode) {
  return initialized([&] {
    out(mode) = CU_MODULE_LAZY_LOADING;
    return cudaSuccess;
  });
}

CUresult cuLibraryGetModule(CUmodule *module, CUlibrary library) {
  return inContext([&] {
    unsigned count = 0;
    check(cudaLibraryGetKernelCount(&count, library));
    out(module) = retyped<CUmodule>(library);
    return cudaSuccess;
  });
}

CUresult cuKernelGetLibrary(CUlibrary *library, CUkernel kernel) {
  return initialized([&] {
    out(library) = libraryOf(kernel);
    return cudaSuccess;
  });
}

CUresult cuFuncGetModule(CUmodule *module, CUfunction kernel) {
  return cuKernelGetLibrary(retyped<CUlibrary *>(module), retyped<CUkernel>(kernel));
}

CUresult cuLinkCreate(unsigned count, CUjit_option *options, void **values, CUlinkState *link) {
  return inContext([&] {
    require(link != nullptr);
    *link = Links::instance().add(
        std::make_shared<Link>(JitOptions{count, retyped<cudaJitOption *>(options), values}));
    return cudaSuccess;
  });
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType, void *image, size_t size, const char *,
                       unsigned, CUjit_option *, void **) {
  return addInput(link, [&] { return bundleIn({&in(static_cast<char *>(image)), size}); });
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType, const char *path, unsigned, CUjit_option *,
                       void **) {
  return addInput(link, [&] { return bundleInFile(path); });
}

CUresult cuLinkComplete(CUlinkState link, void **image, size_t *size) {
  return inContext([&] {
    std::string &bundle = Links::instance().at(link, cudaErrorInvalidResourceHandle)->bundle;
    require(!bundle.empty());
    out(image) = bundle.data();
    giveIfWanted(size, bundle.size());
    return cudaSuccess;
  });
}

CUresult cuLinkDestroy(CUlinkState link) {
  return initialized(
      [&] { return Links::instance().take(link) ? cudaSuccess : cudaErrorInvalidResourceHandle; });
}

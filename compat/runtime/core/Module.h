// Bundles that a device has loaded, whose kernels and variables are found by name.
#pragma once

#include "compat/runtime/core/Bundle.h"
#include "compat/runtime/core/Function.h"

#include <unordered_map>

namespace xvcc::runtime {

class Context;

class Module : public std::enable_shared_from_this<Module> {
public:
  /// Loads the image of `bundle` that suits the device best.
  Module(Context &context, const Bundle &bundle);

  Function &function(const std::string &name);
  std::vector<std::string> kernelNames() const { return loaded->kernelNames(); }
  std::span<std::byte> variable(const std::string &name);
  /// The same for one that no object has registered. Empty if there is none.
  std::span<std::byte> exposeVariable(const std::string &name);
  /// Its variables are no longer valid places to copy to.
  void withdrawVariables() const;

  Context &context;
  const Image image;
  /// Empty unless its kernels can call `grid.sync`.
  std::span<std::byte> gridBarrier;

private:
  std::unique_ptr<LoadedImage> loaded;
  std::unordered_map<std::string, std::span<std::byte>> variables;
  std::mutex mutex;
  std::unordered_map<std::string, Function> functions;
};

/// The modules of one context.
class Modules {
public:
  explicit Modules(Context &context) : context(context) {}

  /// The first call for a bundle loads it.
  Module &of(const Bundle &bundle);
  /// Those that the device can run.
  void loadAll();
  void unload(const Bundle &bundle);
  /// Unloads everything and resets the device.
  void resetDevice();

private:
  Module &loaded(const Bundle &bundle);

  Context &context;
  std::mutex mutex;
  std::unordered_map<const Bundle *, std::shared_ptr<Module>> modules;
};

} // namespace xvcc::runtime

// The device code, kernels and variables that each object file announces before main.
#pragma once

#include "ports/Backend.h"

#include <map>
#include <mutex>
#include <optional>

namespace xvcc::runtime {

struct Bundle;

/// A kernel or a variable.
struct Symbol {
  const Bundle *bundle;
  std::string name;
  /// The pointer through which host code reaches a `__managed__` variable.
  void **managedAddress = nullptr;
};

struct Bundle {
  /// Reads the format of compat/bundle/BundleFormat.h.
  explicit Bundle(const void *data);

  std::vector<Image> images;
  /// Why the images can't be used, if that is so.
  std::optional<Failure> defect;
  std::vector<Symbol> variables;
};

class Registry {
public:
  static Registry &instance();

  Bundle &add(const void *data);
  void remove(const Bundle &bundle);
  void addKernel(const void *stub, const Symbol &kernel);
  void addVariable(const void *shadow, const Symbol &variable);

  Symbol kernel(const void *stub);
  Symbol variable(const void *shadow);
  /// Those of all bundles.
  std::vector<Image> images();
  /// Among the images that `device` can run; see architectureOf.
  int newestArchitectureFor(const Device &device);

private:
  std::mutex mutex;
  std::vector<std::unique_ptr<Bundle>> bundles;
  // Several bundles may register one inline function's stub. The first that is left counts.
  std::multimap<const void *, Symbol> kernels;
  std::multimap<const void *, Symbol> variables;
  /// Libraries ask before each launch. A new bundle clears this.
  std::map<const Device *, int> newestArchitectures;
};

} // namespace xvcc::runtime

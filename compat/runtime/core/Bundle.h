// The device code that the process has, before any device loads it.
#pragma once

#include "ports/Backend.h"

#include <map>
#include <mutex>

struct CUlib_st;

namespace xvcc::runtime {

struct Variable {
  std::string name;
  /// The pointer through which host code reaches a `__managed__` variable.
  void **managedAddress = nullptr;
};

/// One object's code, with an image for each target.
struct Bundle {
  /// Reads the format of compat/bundle/BundleFormat.h.
  explicit Bundle(const void *data);

  std::vector<Image> images;
  /// Why the images can't be used, if that is so.
  std::optional<Failure> defect;
  /// Those that the host may use.
  std::vector<Variable> variables;
  /// Its handle, if the program has loaded it as data.
  CUlib_st *library = nullptr;
};

class Bundles {
public:
  static Bundles &instance();

  Bundle &add(const void *data);
  void remove(const Bundle &bundle);

  void forEach(const std::function<void(const Bundle &)> &visit);
  /// Those of all bundles.
  std::vector<Image> images();
  /// Among the images that `device` can run.
  unsigned newestArchitectureFor(const Device &device);

private:
  std::mutex mutex;
  std::vector<std::unique_ptr<Bundle>> bundles;
  /// Libraries ask before each launch. A new bundle clears this.
  std::map<const Device *, unsigned> newestArchitectures;
};

} // namespace xvcc::runtime

// Putting device code and a record of its targets into a host object, and reading them back.
#pragma once

#include "compat/driver/plan/Plan.h"
#include "compat/driver/targets/Targets.h"

namespace xvcc::driver {

/// The step that copies `hostObject` to `output` with `image` in place of its placeholder. Filling
/// that in afterwards lets the two sides compile at the same time.
Step embeddingStep(const std::string &hostObject, const std::string &image,
                   const TargetRecord &record, const std::string &output);

/// A relocatable object that no device link has covered yet.
struct UnlinkedModule {
  std::string object;
  /// What follows __cudaRegisterLinkedBinary in the name of the function that registers it.
  std::string id;
  /// Where a partial link has joined several modules, the first has the code of all.
  std::string deviceCode;
};

struct LinkContents {
  /// What the objects were built for, if any has device code, and the first that says so.
  std::optional<TargetRecord> record;
  std::string recordedBy;
  std::vector<UnlinkedModule> unlinked;
};

/// Reads objects and archives. Refuses those that are damaged or built for different targets.
llvm::Expected<LinkContents> inspectLinkInputs(const Words &paths);

/// The archives that -l finds in the folders of -L.
Words staticLibraries(const CommandLine &line);

} // namespace xvcc::driver

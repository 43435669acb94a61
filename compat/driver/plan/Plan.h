// The steps of one run of the driver, ordered only by the files that they pass to each other.
#pragma once

#include "compat/driver/Words.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Error.h>

#include <functional>

namespace xvcc::driver {

struct Step {
  /// The program and its arguments or, if there is an `action`, words that describe it.
  Words command;
  /// The files of earlier steps that it reads.
  Words inputs;
  Words outputs;
  /// Work that the driver does itself.
  std::function<llvm::Error()> action = nullptr;
};

/// A finished intermediate file, and where the user wants it. "-" is standard output.
struct Delivery {
  std::string from;
  std::string to;
};

class Plan {
public:
  /// Intermediate files go to `keepFolder` if there is one, and else to the scratch folder, which
  /// the executor makes and removes.
  explicit Plan(std::optional<std::string> keepFolder);

  /// A path for an intermediate file, with this name if it is still free.
  std::string intermediate(const llvm::Twine &name);

  void reserveName(llvm::StringRef name) { names.insert(name); }

  void add(Step step) { steps.push_back(std::move(step)); }
  /// Puts `file` at `path` once all steps have succeeded.
  void deliver(std::string file, std::string path) {
    deliveries.push_back({std::move(file), std::move(path)});
  }

  /// Prints the steps as nvcc does, each on a line that starts with "#$".
  void print(llvm::raw_ostream &out) const;

  std::string scratchFolder;
  std::vector<Step> steps;
  std::vector<Delivery> deliveries;
  /// Outputs that a tool must write in place. They are removed if the run fails after it began.
  Words writtenInPlace;

private:
  std::optional<std::string> keepFolder;
  llvm::StringSet<> names;
};

} // namespace xvcc::driver

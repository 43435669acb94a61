// The policy in force as the tokens go by, and afterwards the policy of any token.
#pragma once

#include "flags/regions/Markers.h"

#include <clang/Basic/SourceLocation.h>
#include <llvm/ADT/DenseMap.h>

#include <vector>

namespace xvcc {

class PolicyScopes {
public:
  /// xvcc's pragmas and clang's have separate stacks. For each setting the later pragma wins.
  enum Family { Xvcc, Clang };
  /// clang's pragmas end only with a block; xvcc's end with all three.
  enum class Scope { Block, Namespace, File };
  /// Numbers the stretches of tokens between changes. The first, 0, has the file's policy.
  using Span = unsigned;

  explicit PolicyScopes(Policy filePolicy);
  Policy filePolicy() const { return directives.front().values; }

  /// Gives `settings` the values that they have in `values`. `place` is "file:line".
  void set(Family family, llvm::ArrayRef<Setting> settings, Policy values, std::string place);
  void push(Family family);
  /// False if there is no push to match.
  bool pop(Family family);

  void open(Scope scope);
  void closeBrace() { close(false); }
  void closeFile() { close(true); }

  void record(clang::SourceLocation token);

  bool sawPragma() const { return spans.size() > 1; }
  Span spanAt(clang::SourceLocation token) const { return spanOfToken.lookup(token); }
  /// The result is valid until the next `set`.
  Region region(Span span) const;

private:
  struct Directive {
    Policy values;
    std::string place;
  };
  /// For each setting, the index of the directive that chose it.
  using Choices = std::array<unsigned, allSettings.size()>;
  struct Frame {
    Scope scope;
    std::array<Choices, 2> outside;
    std::vector<Choices> pushed;
  };

  std::vector<Choices> &stackOf(Family family);
  void close(bool file);

  std::vector<Directive> directives;
  std::array<Choices, 2> current{};
  bool mayHaveChanged = false;
  std::vector<Frame> frames{{Scope::File, {}, {}}};
  std::vector<Choices> pushedByClang;
  std::vector<Choices> spans{Choices{}};
  llvm::DenseMap<clang::SourceLocation, Span> spanOfToken;
};

} // namespace xvcc

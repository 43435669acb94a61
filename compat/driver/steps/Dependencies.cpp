#include "compat/driver/steps/Dependencies.h"

#include "compat/driver/Files.h"

#include <llvm/Support/Path.h>

using namespace llvm;

namespace xvcc::driver {
namespace {

std::string escapeForMake(StringRef name) {
  std::string escaped;
  for (char c : name) {
    if (c == ' ' || c == '#')
      escaped += '\\';
    escaped += c == '$' ? "$$" : std::string(1, c);
  }
  return escaped;
}

/// The prerequisites of a rule that a compiler wrote, still escaped.
Words prerequisites(StringRef rule) {
  StringRef text = rule.split(':').second;
  Words names(1);
  for (size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i).starts_with("\\ "))
      names.back() += text.substr(i++, 2);
    else if (text[i] == ' ' || text[i] == '\n' || text.substr(i).starts_with("\\\n"))
      names.emplace_back();
    else
      names.back() += text[i];
  }
  std::erase(names, "");
  return names;
}

Error merge(const Words &lists, const Words &compiler, StringRef target, bool withEmptyRules,
            StringRef path) {
  Words names;
  for (const std::string &list : lists) {
    auto file = readFile(list);
    if (!file)
      return file.takeError();
    names += prerequisites((*file)->getBuffer());
  }
  append_range(names, map_range(compiler, escapeForMake));

  std::string rule = target.str() + " :", emptyRules;
  StringSet<> seen;
  for (const std::string &name : names) {
    bool isSource = seen.empty();
    if (!seen.insert(name).second)
      continue;
    rule += (isSource ? " " : " \\\n    ") + name;
    if (withEmptyRules && !isSource)
      emptyRules += "\n" + name + ":\n";
  }
  return writeFile(path, rule + "\n" + emptyRules);
}

} // namespace

Step DependencyRule::listing(Step step) {
  OptionId option = session.line.lastOf({OPT_M, OPT_MM, OPT_MD, OPT_MMD});
  if (option == OPT_INVALID || source.kind == InputKind::OtherHostSource)
    return step;
  lists.push_back(session.plan.intermediate(sys::path::stem(source.path) + ".headers"));
  step.command +=
      {option == OPT_M || option == OPT_MD ? "-MD" : "-MMD", "-MT", "target", "-MF", lists.back()};
  step.outputs.push_back(lists.back());
  return step;
}

void DependencyRule::plan(const std::string &output) {
  if (lists.empty())
    return;
  const CommandLine &line = session.line;
  bool ruleOnly = session.request.phase == Phase::Dependencies;
  std::string stem = sys::path::stem(source.path).str();

  std::string target = escapeForMake(output);
  if (ruleOnly || session.request.combinesInputs())
    target = escapeForMake(joinPath(line.last(OPT_output_directory).value_or(""), stem + ".o"));
  if (line.has(OPT_MQ))
    target = escapeForMake(*line.last(OPT_MQ));
  target = line.last(OPT_MT).value_or(target);

  SmallString<128> path(output);
  if (!ruleOnly) {
    if (path == "-" || (session.request.combinesInputs() && session.request.inputs.size() > 1))
      path = sys::path::filename(source.path);
    sys::path::replace_extension(path, ".d");
  }
  // Like the system's headers, xvcc's own parts are listed so that an upgrade rebuilds.
  Words compiler = source.isCuda() && (line.has(OPT_M) || line.has(OPT_MD)) ? ownParts() : Words();
  std::string rule = session.plan.intermediate(stem + ".rule");
  session.plan.add({Words{"merge"} + lists + Words{"-o", rule},
                    lists,
                    {rule},
                    [lists = lists, compiler, target, withEmptyRules = line.has(OPT_MP), rule] {
                      return merge(lists, compiler, target, withEmptyRules, rule);
                    }});
  session.plan.deliver(rule, line.last(OPT_MF).value_or(path.str().str()));
}

} // namespace xvcc::driver

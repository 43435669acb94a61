#include "compat/driver/steps/HostCompiler.h"

#include "compat/driver/Messages.h"
#include "compat/driver/plan/Process.h"
#include "compat/driver/targets/Installation.h"
#include "flags/PolicyFlags.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>

using namespace llvm;

namespace xvcc::driver {
namespace {

/// "gcc-12" gives "g++-12": a link needs the C++ libraries.
std::string cxxSiblingOf(StringRef program) {
  constexpr std::pair<StringLiteral, StringLiteral> names[] = {
      {"gcc", "g++"}, {"clang", "clang++"}, {"cc", "c++"}};
  size_t nameStart = program.size() - sys::path::filename(program).size();
  for (auto [c, cxx] : names) {
    size_t at = program.rfind(c);
    if (at == StringRef::npos || at < nameStart || program.substr(nameStart).contains("++"))
      continue;
    std::string sibling = (program.take_front(at) + cxx + program.substr(at + c.size())).str();
    if (sys::fs::can_execute(sibling))
      return sibling;
  }
  return program.str();
}

Words standardFlag(const CommandLine &line, bool isCxx) {
  Words flag;
  for (const std::string &name : line.values(OPT_std))
    if (isCxxStandard(name) == isCxx)
      flag = {"-std=" + name};
  return flag;
}

Expected<std::string> findProgram(const CommandLine &line, StringRef defaultName) {
  std::string name =
      line.last(OPT_host_compiler).value_or(sys::Process::GetEnv("NVCC_CCBIN").value_or(""));
  if (name.empty())
    name = defaultName;
  else if (sys::fs::is_directory(name))
    name = joinPath(name, defaultName);
  ErrorOr<std::string> program = sys::findProgramByName(name);
  if (!program || !sys::fs::can_execute(*program))
    return failure("cannot find the host compiler '" + name + "'; -ccbin names another");
  return *program;
}

} // namespace

Expected<HostCompiler> HostCompiler::find(const CommandLine &line) {
  Expected<std::string> program = findProgram(line, "g++");
  if (!program)
    return program.takeError();
  return HostCompiler(line, cxxSiblingOf(*program));
}

Error HostCompiler::passOnQuestion(const CommandLine &line) {
  // nvcc asks gcc, which names itself in its answer.
  Words command(1);
  if (Error error = findProgram(line, "gcc").moveInto(command.front()))
    return error;
  for (const ClangFlag &flag : line.clangFlags)
    if (flag.route == Route::HostCompiler || flag.kind == FlagKind::Question)
      command += flag.words;
  return replaceProcess(command);
}

bool HostCompiler::accepts(const Words &flags) const {
  return outputOf(Words{program, "-###", "-c", "-x", "c++", "/dev/null"} + flags).has_value();
}

Words HostCompiler::userFlags(Purpose purpose) const {
  Words flags;
  for (const ClangFlag &flag : line.clangFlags) {
    if (flag.route == Route::Device || flag.kind == FlagKind::ClangOnly)
      continue;
    bool isLink = flag.kind == FlagKind::Link;
    bool concernsSource = flag.kind == FlagKind::Warning || flag.text().starts_with("-M");
    if (purpose == Purpose::Compile ? isLink : concernsSource)
      continue;
    if (flag.route == Route::HostCompiler || flag.kind == FlagKind::Unknown || isLink ||
        accepts(flag.words))
      flags += flag.words;
    else if (purpose == Purpose::Compile && !isPolicyFlag(flag.text()) && !concernsSource)
      warn("'" + flag.text() + "' applies to CUDA sources only, as " + program + " lacks it");
  }
  return flags;
}

Words HostCompiler::compileCommand(const Input &input) const {
  Words command = {program};
  if (input.kind == InputKind::C)
    command += Words{"-x", "c"} + standardFlag(line, /*isCxx=*/false);
  if (input.kind == InputKind::Cxx)
    command += Words{"-x", "c++"} + dialectFlags(line) + dialectWarningFlags(line);
  command += {"-D__NVCC__", "-D__XVCC__"};
  return command + userFlags(Purpose::Compile) + hostCodeFlags(line) + preprocessorFlags(line) +
         preIncludeFlags(line);
}

Words HostCompiler::linkCommand() const {
  Words command = Words{program} + userFlags(Purpose::Link);
  if (line.has(OPT_profile))
    command.emplace_back("-pg");
  return command;
}

const HostEnvironment &HostCompiler::environment() const {
  if (!asked)
    asked = HostEnvironment::of(program);
  return *asked;
}

Words preprocessorFlags(const CommandLine &line) {
  Words flags;
  if (line.last(OPT_default_stream) == "per-thread")
    flags.emplace_back("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1");
  if (is_contained(line.values(OPT_INPUT), "-"))
    flags += {"-iquote", "."};
  // nvcc gives every -D before any -U.
  constexpr std::pair<OptionId, const char *> spellings[] = {{OPT_define, "-D"},
                                                             {OPT_undefine, "-U"},
                                                             {OPT_include_path, "-I"},
                                                             {OPT_system_include, "-isystem"}};
  for (auto [id, spelling] : spellings)
    for (const std::string &value : line.values(id))
      flags += {spelling, value};
  return flags;
}

Words preIncludeFlags(const CommandLine &line) {
  Words flags;
  for (const std::string &header : line.values(OPT_pre_include))
    flags += {"-include", header};
  return flags;
}

Words hostCodeFlags(const CommandLine &line) {
  Words flags;
  if (std::optional<unsigned> level = line.number(OPT_optimize))
    flags.push_back("-O" + std::to_string(std::min(*level, 3U)));
  if (std::optional<std::string> seed = line.last(OPT_random_seed))
    flags.push_back("-frandom-seed=" + *seed);
  for (auto [id, spelling] :
       {std::pair(OPT_debug, "-g"), {OPT_profile, "-pg"}, {OPT_no_warnings, "-w"}})
    if (line.has(id))
      flags.emplace_back(spelling);
  return flags;
}

Words dialectFlags(const CommandLine &line) {
  Words flags = standardFlag(line, /*isCxx=*/true);
  if (std::optional<std::string> depth = line.last(OPT_template_depth))
    flags.push_back("-ftemplate-depth=" + *depth);
  if (std::optional<std::string> limit = line.last(OPT_template_backtrace))
    flags.push_back("-ftemplate-backtrace-limit=" + *limit);
  if (line.has(OPT_no_exceptions))
    flags.emplace_back("-fno-exceptions");
  return flags;
}

Words dialectWarningFlags(const CommandLine &line) {
  Words flags;
  for (auto [id, spelling] :
       {std::pair(OPT_Wreorder, "-Wreorder"), {OPT_Wno_deprecated, "-Wno-deprecated-declarations"}})
    if (line.has(id))
      flags.emplace_back(spelling);
  return flags;
}

} // namespace xvcc::driver

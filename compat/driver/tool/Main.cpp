// xvcc: reads the command line, chooses the targets, plans the steps and runs them.
#include "compat/driver/Messages.h"
#include "compat/driver/plan/Executor.h"
#include "compat/driver/plan/Process.h"
#include "compat/driver/steps/Build.h"
#include "compat/driver/steps/Dependencies.h"
#include "compat/driver/steps/HostCompiler.h"
#include "compat/driver/tool/Reports.h"
#include "compat/driver/tool/ToolkitFolder.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Threading.h>

using namespace llvm;
using namespace xvcc::driver;

namespace {

Words flagsFromEnvironment(StringRef variable) {
  return splitVariable(sys::Process::GetEnv(variable).value_or(""));
}

unsigned parallelism(const CommandLine &line) {
  // A build tool usually runs several compiles at once, so by default each takes only a few cores.
  constexpr unsigned modest = 4;
  unsigned cores = hardware_concurrency().compute_thread_count();
  unsigned threads = line.number(OPT_threads).value_or(std::min(cores, modest));
  return threads == 0 ? cores : threads;
}

std::optional<std::string> keepFolder(const CommandLine &line) {
  if (!line.has(OPT_keep))
    return std::nullopt;
  return line.last(OPT_keep_dir).value_or(".");
}

Expected<LinkContents> inspectGivenObjects(const CommandLine &line, const Request &request) {
  if (!request.combinesInputs())
    return LinkContents();
  Words paths;
  for (const Input &input : request.inputs)
    if (input.kind == InputKind::Binary)
      paths.push_back(input.path);
  return inspectLinkInputs(paths + staticLibraries(line));
}

void removeOutputs(const Plan &plan) {
  Words paths = plan.writtenInPlace;
  for (const Step &step : plan.steps)
    paths += step.outputs;
  for (const Delivery &delivery : plan.deliveries)
    paths.push_back(delivery.to);
  for (const std::string &path : paths)
    if (sys::fs::is_regular_file(path))
      std::ignore = sys::fs::remove(path);
}

/// -run. A program on xvcc's own shared runtime finds it without help.
Error runProgram(const CommandLine &line, const std::string &program) {
  if (std::optional<Toolkit> toolkit = expectedToOptional(Toolkit::find(line))) {
    std::string libraries = toolkit->libraryFolder();
    if (std::optional<std::string> earlier = sys::Process::GetEnv("LD_LIBRARY_PATH"))
      libraries = *earlier + ":" + libraries;
    setenv("LD_LIBRARY_PATH", libraries.c_str(), /*overwrite=*/1);
  }
  return replaceProcess(Words{program} + line.toolFlags(OPT_run_args));
}

bool onlyRuns(const CommandLine &line) {
  Words inputs = line.values(OPT_INPUT);
  return line.has(OPT_run) && inputs.size() == 1 && !line.has(OPT_language) &&
         !hasKnownSuffix(inputs.front()) && sys::fs::can_execute(inputs.front());
}

/// CMake reads the environment lines from a -v whose input does not exist.
Error reportEnvironmentAlone(const CommandLine &line) {
  Expected<Targets> targets = Targets::choose(line, Phase::Link, std::nullopt);
  if (!targets)
    return targets.takeError();
  Request nothing{Phase::Link, {}};
  Session session{line, nothing, *targets, DeviceSettings(line), Plan(std::nullopt)};
  printEnvironment(*targets, *ToolChain::create(session));
  return Error::success();
}

Expected<bool> build(const CommandLine &line) {
  bool listsCommands = line.has(OPT_verbose) || line.has(OPT_dryrun);
  Expected<Request> request = Request::from(line);
  if (!request)
    return joinErrors(listsCommands ? reportEnvironmentAlone(line) : Error::success(),
                      request.takeError());
  Expected<LinkContents> given = inspectGivenObjects(line, *request);
  if (!given)
    return given.takeError();
  Expected<Targets> targets = Targets::choose(line, request->phase, given->record);
  if (!targets)
    return targets.takeError();
  if (any_of(request->inputs, [](const Input &input) { return input.isCuda(); }))
    noteForwardedPolicyFlags(line);

  Session session{line, *request, *targets, DeviceSettings(line), Plan(keepFolder(line))};
  std::unique_ptr<ToolChain> toolChain = ToolChain::create(session);
  if (Error error = planBuild(session, *toolChain, *given))
    return error;
  if (listsCommands) {
    printEnvironment(*targets, *toolChain);
    session.plan.print(errs());
  }
  if (line.has(OPT_dryrun))
    return true;
  if (line.has(OPT_clean)) {
    removeOutputs(session.plan);
    return true;
  }
  if (std::optional<std::string> folder = keepFolder(line);
      folder && !sys::fs::is_directory(*folder))
    return failure("there is no folder '" + *folder + "' for -keep-dir");

  Expected<bool> succeeded = execute(session.plan, parallelism(line));
  if (succeeded && *succeeded && line.has(OPT_run) && request->phase == Phase::Link)
    return runProgram(line, session.outputPath("a.out"));
  return succeeded;
}

Expected<bool> printToolkitFolder(const CommandLine &line) {
  Expected<Targets> targets = Targets::choose(line, Phase::Link, std::nullopt);
  if (!targets)
    return targets.takeError();
  Expected<std::string> folder = makeToolkitFolder(*targets, *line.last(OPT_make_toolkit));
  if (!folder)
    return failure(toString(folder.takeError()) +
                   "; set XDG_DATA_HOME to a folder that you can write to");
  outs() << *folder << '\n';
  return true;
}

Expected<bool> drive(const Words &arguments) {
  Expected<CommandLine> line =
      CommandLine::parse(flagsFromEnvironment("NVCC_PREPEND_FLAGS") + arguments +
                         flagsFromEnvironment("NVCC_APPEND_FLAGS"));
  if (!line)
    return line.takeError();
  if (!line->has(OPT_no_warnings))
    for (const std::string &warning : line->warnings)
      warn(warning);
  if (isQuery(*line))
    return answerQuery(*line);
  // Build scripts name an input that does not exist, such as ".c", to get these answers.
  if (any_of(line->clangFlags, [](auto &flag) { return flag.kind == FlagKind::Question; }))
    return HostCompiler::passOnQuestion(*line);
  if (line->has(OPT_make_toolkit))
    return printToolkitFolder(*line);
  if (onlyRuns(*line))
    return runProgram(*line, *line->last(OPT_INPUT));
  addRuleForMeson(*line);
  return build(*line);
}

} // namespace

int main(int argc, char **argv) {
  Expected<bool> succeeded = drive(Words(argv + 1, argv + argc));
  if (succeeded)
    return *succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
  handleAllErrors(succeeded.takeError(), [](const ErrorInfoBase &error) {
    WithColor::error(errs(), "xvcc") << error.message() << '\n';
  });
  return EXIT_FAILURE;
}

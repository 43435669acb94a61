#include "compat/driver/steps/Build.h"

#include "compat/driver/Messages.h"
#include "compat/driver/steps/CudaSource.h"
#include "compat/driver/steps/Link.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

using namespace llvm;

namespace xvcc::driver {
namespace {

/// Where the result of one input goes, in a phase that does not combine them.
std::string outputOf(const Session &session, const Input &input) {
  StringRef stem = sys::path::stem(input.path);
  const CommandLine &line = session.line;
  switch (session.request.phase) {
  case Phase::Dependencies:
    return line.last(OPT_output).value_or("-");
  case Phase::Preprocess:
    return session.outputPath("-");
  case Phase::DeviceIr:
    return session.outputPath(stem + ".ll");
  case Phase::Ptx:
    return session.outputPath(stem + ".ptx");
  case Phase::Cubin:
    return session.outputPath(stem + ".cubin");
  case Phase::Fatbin:
    return session.outputPath(stem + ".fatbin");
  case Phase::HostText:
    return session.outputPath(stem + (!line.has(OPT_emit_llvm) ? ".s"
                                      : line.has(OPT_assembly) ? ".ll"
                                                               : ".bc"));
  default:
    return session.outputPath(session.request.combinesInputs() ? "a.out" : stem + ".o");
  }
}

struct InputPlanner {
  Session &session;
  ToolChain &toolChain;
  const HostCompiler &hostCompiler;

  std::string hostSource(const Input &source, DependencyRule &rule) {
    Phase phase = session.request.phase;
    Words command = hostCompiler.compileCommand(source) + session.targets.version.macroFlags() +
                    toolChain.includeFlags();
    // Ahead of NVIDIA's folder, which the user may name with -isystem.
    if (session.targets.runtime == Runtime::Portable)
      command.insert(command.begin() + 1, {"-isystem", toolChain.includeFolders().front()});
    command.emplace_back(phase <= Phase::Preprocess       ? "-E"
                         : phase == Phase::SyntaxOnly     ? "-fsyntax-only"
                         : session.line.has(OPT_assembly) ? "-S"
                                                          : "-c");
    if (session.line.has(OPT_emit_llvm))
      command.emplace_back("-emit-llvm");
    // GCC names coverage notes and split debug information after the object.
    std::string output = outputOf(session, source);
    if (phase == Phase::Object)
      session.plan.writtenInPlace.push_back(output);
    else
      output = session.plan.intermediate(sys::path::stem(source.path) + "-" +
                                         utohexstr(xxh3_64bits(source.path)) + ".o");
    session.plan.add(rule.listing({command + Words{source.path, "-o", output}, {}, {output}}));
    return phase == Phase::Dependencies || phase == Phase::SyntaxOnly ? "" : output;
  }

  Expected<std::string> nvidiaCode(const Input &input) {
    const Targets &targets = session.targets;
    Words names = targets.record().names;
    if (targets.runtime != Runtime::Toolkit || names.size() != 1)
      return failure("'" + input.path +
                     "' is code for one NVIDIA architecture, but this build is for " +
                     targets.record().describe());
    StringRef stem = sys::path::stem(input.path);
    std::vector<Image> images = {{names.front(), input.path}};
    if (input.kind == InputKind::Ptx)
      images = toolChain.assemble(stem, input.path, targets.nvidia.front());
    if (session.request.phase == Phase::Fatbin)
      return toolChain.pack(stem, images);
    if (namesPtx(images.front().target))
      return failure("'" + input.path + "' needs a real architecture, such as -arch=sm_90");
    return images.front().file;
  }

  Expected<std::string> plan(const Input &input, DependencyRule &rule) {
    if (input.kind == InputKind::Binary)
      return input.path;
    if (input.kind == InputKind::Ptx || input.kind == InputKind::Cubin)
      return nvidiaCode(input);
    if (!input.isCuda())
      return hostSource(input, rule);
    Expected<FrontEnd> frontEnd = FrontEnd::create(session, toolChain, hostCompiler, input);
    if (!frontEnd)
      return frontEnd.takeError();
    return planCudaSource(session, toolChain, *frontEnd, input, rule);
  }
};

} // namespace

Error planBuild(Session &session, ToolChain &toolChain, const LinkContents &given) {
  const Targets &targets = session.targets;
  if (session.device.vendorMath && !(targets.toolkit && targets.others.empty()))
    return failure("--mathlib=vendor needs the CUDA toolkit and NVIDIA targets alone, but this "
                   "build is for " +
                   targets.record().describe());
  for (OptionId sanitizer : {OPT_address_sanitizer, OPT_type_sanitizer})
    if (session.line.last(sanitizer) == "device" && !is_contained(targets.others, "cpu"))
      return failure("-" + optionTable().getOptionName(sanitizer) +
                     " checks kernels only on the CPU, but this build is for " +
                     targets.record().describe() + "; add --offload-arch=cpu");
  Expected<HostCompiler> hostCompiler = HostCompiler::find(session.line);
  if (!hostCompiler)
    return hostCompiler.takeError();

  // With -keep, no intermediate file may replace an input.
  for (const Input &input : session.request.inputs)
    session.plan.reserveName(sys::path::filename(input.path));
  InputPlanner planner{session, toolChain, *hostCompiler};
  Words results;
  std::vector<Delivery> rules;
  for (const Input &input : session.request.inputs) {
    DependencyRule rule(session, input);
    if (Error error = planner.plan(input, rule).moveInto(results.emplace_back()))
      return error;
    std::string output = outputOf(session, input);
    if (std::optional<Delivery> planned = rule.plan(output))
      rules.push_back(*planned);
    if (!session.request.combinesInputs() && !results.back().empty() &&
        !is_contained(session.plan.writtenInPlace, results.back()))
      session.plan.deliver(results.back(), output);
  }
  deliverRules(session.plan, rules);
  if (!session.request.combinesInputs())
    return Error::success();
  return planCombination(session, toolChain, *hostCompiler, results, given);
}

} // namespace xvcc::driver

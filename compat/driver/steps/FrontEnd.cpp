#include "compat/driver/steps/FrontEnd.h"

#include "compat/driver/Messages.h"
#include "compat/driver/options/GccFlags.h"
#include "compat/driver/options/Warnings.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/xxhash.h>

#include <set>

using namespace llvm;

namespace xvcc::driver {
namespace {

constexpr unsigned newestPtx = 90;

bool isForGcc(const ClangFlag &flag) {
  return flag.route == Route::HostCompiler || flag.route == Route::Forwarded;
}

void add(SideCommand &command, const ClangFlag &flag) {
  bool isForSource = flag.kind == FlagKind::Warning || steersSourceAlone(flag.words);
  (isForSource ? command.forSource : command.setup) += flag.words;
}

Expected<SideCommand> hostFlagsOf(const CommandLine &line, const HostCompiler &hostCompiler,
                                  StringRef source) {
  SideCommand flags;
  if (!hostCompiler.environment().isClang)
    if (Error error = imitateGcc(line, source).moveInto(flags.setup))
      return error;
  for (const ClangFlag &flag : line.clangFlags) {
    if (isForProfile(flag.text()) && !hostCompiler.environment().isClang) {
      if (!line.has(OPT_no_warnings))
        warn("'" + flag.text() + "' does not apply to '" + source +
             "', whose host code is compiled by clang; with -ccbin clang++-22 it would");
      continue;
    }
    if (flag.kind == FlagKind::Unknown && !onlyWarnsOrTunes(flag.text()))
      return failure(unknownOptionMessage(flag.text()) + " (the host code of '" + source +
                     "' is compiled by clang)");
    if (flag.route == Route::Device ||
        is_contained({FlagKind::Unknown, FlagKind::Link, FlagKind::OwnPolicy}, flag.kind))
      continue;
    if (isForGcc(flag) && flag.kind == FlagKind::Warning)
      flags.forSource.emplace_back("-Wno-unknown-warning-option");
    add(flags, flag);
  }
  return flags;
}

bool usesOpenMp(const CommandLine &line) {
  for (const ClangFlag &flag : reverse(line.clangFlags))
    if (flag.route != Route::Device && is_contained({"-fopenmp", "-fno-openmp"}, flag.text()))
      return flag.text() == "-fopenmp";
  return false;
}

/// What `xvcc -E` wrote already holds the headers that the configuration would include.
Expected<Words> configurationFlags(const std::string &file, const Input &source) {
  if (source.kind != InputKind::PreprocessedCuda)
    return Words{"--config=" + file};
  BumpPtrAllocator memory;
  SmallVector<const char *> words;
  if (Error error =
          cl::ExpansionContext(memory, cl::tokenizeConfigFile).readConfigFile(file, words))
    return error;
  Words flags;
  for (size_t i = 0; i < words.size(); ++i)
    if (StringRef(words[i]) == "-include")
      ++i;
    else
      flags.emplace_back(words[i]);
  return flags;
}

std::string archMacroValue(const Architecture &side) { return std::to_string(side.number * 10); }

} // namespace

std::string compilationId(const CommandLine &line, const Input &source) {
  if (std::optional<std::string> seed = line.last(OPT_random_seed))
    return utohexstr(xxh3_64bits(*seed + source.path));
  SmallString<256> identity(source.path);
  std::ignore = sys::fs::make_absolute(identity);
  for (const Argument &argument : line.arguments)
    identity.append({" ", argument.value});
  return utohexstr(xxh3_64bits(identity.str()));
}

Expected<FrontEnd> FrontEnd::create(const Session &session, const ToolChain &toolChain,
                                    const HostCompiler &hostCompiler, const Input &source) {
  FrontEnd frontEnd(session, source);
  std::set<Architecture> sides;
  for (const CodeRequest &request : session.targets.nvidia)
    sides.insert(request.compiledAs);
  if (!session.targets.others.empty())
    sides.insert(session.targets.othersCompiledAs);
  frontEnd.deviceSides = {sides.begin(), sides.end()};

  if (Error error =
          hostFlagsOf(session.line, hostCompiler, source.path).moveInto(frontEnd.hostUserFlags))
    return error;
  if (Error error = warningFlags(session.line).moveInto(frontEnd.warnings))
    return error;
  if (Error error = configurationFlags(toolChain.clangConfiguration(), source)
                        .moveInto(frontEnd.environmentFlags))
    return error;
  frontEnd.environmentFlags += hostCompiler.environment().clangFlags + toolChain.includeFlags();
  if (std::string dialect = session.line.last(OPT_std).value_or("");
      dialect.ends_with("++03") || dialect.ends_with("++98")) {
    warn("'" + source.path + "' is compiled as C++11, the oldest dialect of xvcc's headers");
    frontEnd.environmentFlags.emplace_back("-std=c++11");
  }
  if (usesOpenMp(session.line)) {
    std::optional<std::string> header = hostCompiler.environment().gccOpenMpHeader;
    frontEnd.usesLibgomp = header.has_value();
    if (header)
      frontEnd.environmentFlags +=
          {"-isystem", ownFile("openmp"), "-DXVCC_HOST_OMP_H=\"" + *header + '"'};
  }
  return frontEnd;
}

Words FrontEnd::macroFlags() const {
  SetVector<std::string, Words, std::set<std::string>> list;
  for (const Architecture &side : deviceSides)
    list.insert(archMacroValue(side));
  Words flags = {"-U__CUDA_ARCH_LIST__", "-D__CUDA_ARCH_LIST__=" + join(list, ","),
                 "-D__NVCC_DIAG_PRAGMA_SUPPORT__=1"};
  const CommandLine &line = session.line;
  for (auto [isOn, macro] : {std::pair(session.device.relocatable, "-D__CUDACC_RDC__"),
                             {session.device.debugInfo == DebugInfo::Full, "-D__CUDACC_DEBUG__"},
                             {line.has(OPT_extended_lambda), "-D__CUDACC_EXTENDED_LAMBDA__"},
                             {line.has(OPT_relaxed_constexpr), "-D__CUDACC_RELAXED_CONSTEXPR__"}})
    if (isOn)
      flags.emplace_back(macro);
  return flags + session.targets.version.macroFlags();
}

bool FrontEnd::isBuiltFor(const Architecture &side) const {
  return side.isIn(CudaVersion()) || any_of(session.targets.nvidia, [&](const CodeRequest &each) {
           return each.compiledAs == side;
         });
}

SideCommand FrontEnd::commonCommand(const Architecture &compiledAs) const {
  // An old -arch only changes __CUDA_ARCH__: the headers need the built-ins of a current GPU.
  Architecture gpu = isBuiltFor(compiledAs) ? compiledAs : Architecture();
  // clang knows no families, which only matter to macros and to xvcc-device.
  if (gpu.suffix == "f")
    gpu.suffix.clear();
  Words setup = {llvmProgram("clang++"), "--cuda-gpu-arch=" + gpu.real(), "-nocudalib",
                 "--no-offload-new-driver", "-fplugin=" + ownFile("frontend.so")};
  // xvcc-device writes a version that is newer than LLVM's. AMD and the CPU get the newest.
  unsigned ptx = session.targets.nvidia.empty() ? newestPtx : session.targets.assembler().ptx();
  setup.push_back("--cuda-feature=+ptx" + std::to_string(std::min(ptx, newestPtx)));
  Words forSource = {"-Wno-unused-command-line-argument", "-Wno-ignored-optimization-argument",
                     "-Wno-cuda-compat"};
  // GCC has these only under -Wall.
  forSource += {"-Wno-switch", "-Wno-shift-op-parentheses"};
  forSource +=
      {"-Xclang", "-plugin-arg-xvcc", "-Xclang", "policy=" + session.device.policy.policy().str()};
  setup.emplace_back(session.device.relocatable ? "-fgpu-rdc" : "-fuse-cuid=none");
  if (session.device.relocatable)
    forSource.push_back("-cuid=" + compilationId(session.line, source));
  // clang's driver passes this on for HIP only.
  if (session.line.last(OPT_default_stream) == "per-thread")
    setup += {"-Xclang", "-fgpu-default-stream=per-thread"};
  if (sys::Process::StandardErrHasColors())
    forSource.emplace_back("-fcolor-diagnostics");
  return {setup + macroFlags(), forSource};
}

/// Adds the flags that both sides end with. No flag of the user's overrides `codeFlags`.
SideCommand FrontEnd::finish(SideCommand command, const Words &codeFlags) const {
  const CommandLine &line = session.line;
  command.setup += dialectFlags(line) + preprocessorFlags(line) + environmentFlags + codeFlags;
  command.forSource += dialectWarningFlags(line) + warnings + preIncludeFlags(line);
  if (session.device.checksAssumptions && source.kind != InputKind::PreprocessedCuda)
    command.forSource += {"-include", "xvcc/cuda/fp_sanitizer.h"};
  command.forSource += {"-x", "cuda", source.path};
  return command;
}

void FrontEnd::addDeviceUserFlags(SideCommand &command) const {
  // nvcc preprocesses device code with the host compiler's flags, so their macros show there.
  FilePolicy asPreprocessed = session.device.policy;
  for (const ClangFlag &flag : session.line.clangFlags) {
    if (flag.route == Route::Host)
      continue;
    if (isForGcc(flag))
      asPreprocessed.applyClangFlag(flag.text());
    if (flag.text() == "-fopenmp" && usesOpenMp(session.line))
      command.setup.emplace_back("-D_OPENMP=202011");
    bool changesDeviceCode =
        !isPolicyFlag(flag.text()) &&
        is_contained({FlagKind::Warning, FlagKind::ClangOnly, FlagKind::CodeGeneration}, flag.kind);
    if (flag.kind == FlagKind::Language || (changesDeviceCode && !isForGcc(flag)))
      add(command, flag);
  }
  Words macros = session.device.policy.macros();
  command.setup += macros.empty() ? asPreprocessed.macros() : macros;
}

SideCommand FrontEnd::deviceCommand(const Architecture &compiledAs) const {
  SideCommand command = commonCommand(compiledAs);
  command.setup.emplace_back("--cuda-device-only");
  std::string value = archMacroValue(compiledAs);
  if (!isBuiltFor(compiledAs))
    command.setup += {"-U__CUDA_ARCH__", "-D__CUDA_ARCH__=" + value};
  if (!compiledAs.suffix.empty())
    command.setup.push_back("-D__CUDA_ARCH_FAMILY_SPECIFIC__=" + value);
  if (compiledAs.suffix == "a")
    command.setup.push_back("-D__CUDA_ARCH_SPECIFIC__=" + value);
  command.forSource += Words{"-Wno-unknown-warning-option"} + defaultWarningFlags();
  addDeviceUserFlags(command);
  // Reports name local variables.
  if (session.device.checksAddresses && is_contained(session.targets.others, "cpu"))
    command.forSource.emplace_back("-fno-discard-value-names");

  // Always strict and unoptimised: xvcc-device applies the policy. Without
  // --cuda-noopt-device-debug clang would reduce the line tables to directives.
  return finish(command,
                {"-O2", "-Xclang", "-disable-llvm-passes", "-ffp-contract=off", "-fstrict-aliasing",
                 "-fno-math-errno", "--cuda-noopt-device-debug",
                 session.device.debugInfo == DebugInfo::Full ? "-g" : "-gline-tables-only"});
}

SideCommand FrontEnd::hostCommand() const {
  SideCommand command = commonCommand(deviceSides.front());
  // GCC's way to fuse: only on a processor that has the instruction.
  // Like GCC, it tells accesses apart by their own types alone, so `(&v.x)[i]` can read `v.y`.
  command.setup += Words{"--cuda-host-only", "-ffp-contract=fast-honor-pragmas",
                         "-fno-struct-path-tbaa", "-fno-pointer-tbaa"} +
                   hostUserFlags.setup + hostCodeFlags(session.line);
  command.forSource +=
      Words{"-Wno-overriding-option", "-Wno-deprecated-ofast"} + hostUserFlags.forSource;
  // The object gets its device code afterwards, and the host compiler links it.
  return finish(command, {"-fno-lto", "-gno-split-dwarf", "-fno-addrsig"});
}

} // namespace xvcc::driver

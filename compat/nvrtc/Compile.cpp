// xvcc runs as a process of its own, so that the program shares neither its LLVM nor its crashes.
#include "compat/nvrtc/Compile.h"

#include "compat/nvrtc/Markers.h"
#include "compat/nvrtc/Source.h"

#include <cuda_runtime_api.h>

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

extern "C" cudaError_t __xvccGetTarget(const char **target, int device);

namespace fs = std::filesystem;

namespace xvcc::nvrtc {
namespace {

class TemporaryFolder {
public:
  TemporaryFolder() {
    if (!mkdtemp(name.data()))
      throw std::system_error(errno, std::generic_category(), name);
  }
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(name, ignored);
  }

  fs::path path() const { return name; }

private:
  std::string name = fs::absolute(fs::temp_directory_path() / "xvcc-nvrtc-XXXXXX");
};

/// Found as the library loads, since its path may be relative.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization): only a lack of memory throws
const fs::path driver = [] {
  Dl_info library = {};
  dladdr(reinterpret_cast<void *>(&compile), &library);
  std::error_code ignored;
  return (fs::canonical(library.dli_fname, ignored) / "../../../../bin/xvcc").lexically_normal();
}();

std::string targets() {
  int count = 0;
  if (cudaError_t error = cudaGetDeviceCount(&count))
    throw Failure{NVRTC_ERROR_COMPILATION,
                  std::string("there is no device to compile for: ") + cudaGetErrorString(error)};
  std::string list;
  for (int device = 0; device < count; ++device)
    if (const char *target = nullptr; __xvccGetTarget(&target, device) == cudaSuccess)
      list.append(device ? "," : "").append(target);
  return list;
}

/// Whether it succeeded shows in its output file: a program that ignores SIGCHLD gets no status.
void run(Words command, const fs::path &log) {
  auto pointersTo = [](Words &words) {
    std::vector<char *> pointers;
    for (std::string &word : words)
      pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
  };
  // NVRTC does not take nvcc's flags from the environment.
  Words variables;
  for (char **variable = environ; *variable; ++variable)
    if (std::string_view text = *variable; !text.starts_with("NVCC_APPEND_FLAGS=") &&
                                           !text.starts_with("NVCC_PREPEND_FLAGS=") &&
                                           !text.starts_with("LD_PRELOAD="))
      variables.emplace_back(text);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(),
                                   O_WRONLY | O_CREAT | O_APPEND, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  pid_t child = 0;
  int error = posix_spawn(&child, command[0].c_str(), &actions, &attributes,
                          pointersTo(command).data(), pointersTo(variables).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error)
    throw std::system_error(error, std::generic_category(), "can't run " + command[0]);
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void readLog(Program &program, const fs::path &path) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    size_t number = 0;
    std::string symbol;
    if (line.starts_with(namePrefix) &&
        std::istringstream(line.substr(namePrefix.size())) >> number >> symbol &&
        number < program.loweredNames.size())
      std::next(program.loweredNames.begin(), static_cast<ptrdiff_t>(number))->second = symbol;
    else if (size_t hint = line.find("use -rdc=true"); hint != std::string::npos)
      program.log +=
          line.substr(0, hint) + "join the two: xvcc's NVRTC has no relocatable device code\n";
    else
      program.log += line + "\n";
  }
}

} // namespace

void compile(Program &program, const Options &options) {
  TemporaryFolder folder;
  fs::path output = folder.path() / "bundle", log = folder.path() / "log";
  Words command = {driver, "--portable-runtime", "--offload-arch=" + targets(), "-fatbin", "-o",
                   output};
  for (const Words &words : {options.forDriver, writeSources(program, options, folder.path())})
    command.insert(command.end(), words.begin(), words.end());
  run(command, log);
  readLog(program, log);
  std::ifstream file(output, std::ios::binary);
  if (!file)
    throw Failure{program.log.starts_with("xvcc: error:") ? NVRTC_ERROR_INVALID_OPTION
                                                          : NVRTC_ERROR_COMPILATION};
  std::ostringstream bytes;
  bytes << file.rdbuf();
  program.bundle = bytes.str();
}

} // namespace xvcc::nvrtc

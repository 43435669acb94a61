#include "compat/driver/plan/Process.h"

#include "compat/driver/Messages.h"

#include <llvm/Support/FileSystem.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

using namespace llvm;

namespace xvcc::driver {
namespace {

std::vector<char *> argumentVector(const Words &command) {
  std::vector<char *> argv;
  for (const std::string &word : command)
    argv.push_back(const_cast<char *>(word.c_str()));
  argv.push_back(nullptr);
  return argv;
}

Error cannotRun(const Words &command, int code) {
  return failure("cannot run '" + command.front() + "': " + std::strerror(code));
}

// LLVM's ExecuteNoWait would pass on the signal mask that the executor waits under.
Expected<pid_t> spawn(const Words &command,
                      function_ref<void(posix_spawn_file_actions_t *)> redirect) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  redirect(&actions);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

  pid_t process = 0;
  int code = posix_spawnp(&process, command.front().c_str(), &actions, &attributes,
                          argumentVector(command).data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (code != 0)
    return cannotRun(command, code);
  return process;
}

} // namespace

Expected<pid_t> startProcess(const Words &command, const std::string &errorFile) {
  return spawn(command, [&](posix_spawn_file_actions_t *actions) {
    posix_spawn_file_actions_addopen(actions, STDERR_FILENO, errorFile.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, 0600);
  });
}

std::optional<std::string> outputOf(const Words &command, Stream stream) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return std::nullopt;
  std::optional<pid_t> process =
      expectedToOptional(spawn(command, [&](posix_spawn_file_actions_t *actions) {
        for (int each : {STDOUT_FILENO, STDERR_FILENO})
          posix_spawn_file_actions_addopen(actions, each, "/dev/null", O_WRONLY, 0);
        posix_spawn_file_actions_adddup2(actions, ends[1], to_underlying(stream));
      }));
  close(ends[1]);
  SmallString<128> text;
  bool unreadable = errorToBool(sys::fs::readNativeFileToEOF(ends[0], text));
  close(ends[0]);
  int status = 0;
  if (!process || waitpid(*process, &status, 0) < 0 || status != 0 || unreadable)
    return std::nullopt;
  return text.str().trim().str();
}

Error replaceProcess(const Words &command) {
  execv(command.front().c_str(), argumentVector(command).data());
  return cannotRun(command, errno);
}

} // namespace xvcc::driver

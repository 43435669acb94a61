#include "ports/common/SharedObject.h"

#include "ports/common/Llvm.h"
#include "ports/common/Optimizer.h"
#include "ports/common/Unsupported.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace xvcc {
namespace {

/// A file in memory that a child process inherits, so that an interrupt leaves nothing behind.
class InheritedFile {
public:
  InheritedFile() : descriptor(memfd_create("xvcc", 0)) {}
  InheritedFile(const InheritedFile &) = delete;
  InheritedFile &operator=(const InheritedFile &) = delete;
  ~InheritedFile() { close(descriptor); }

  const int descriptor;
  const std::string path = "/proc/self/fd/" + std::to_string(descriptor);
};

} // namespace

Error emitSharedObject(Module &module, TargetMachine &machine, ArrayRef<StringRef> linkerArguments,
                       raw_ostream &image) {
  InheritedFile object;
  InheritedFile linked;
  if (object.descriptor < 0 || linked.descriptor < 0)
    return errorCodeToError(errnoAsErrorCode());
  {
    raw_fd_ostream stream(object.descriptor, /*shouldClose=*/false);
    if (Error error = emitCode(module, machine, CodeGenFileType::ObjectFile, stream))
      return error;
  }
  if (hasReportedErrors(module.getContext()))
    return Error::success();

  std::string linker = llvmFile("bin/ld.lld");
  SmallVector<StringRef> command = {linker, "-shared", "--no-undefined", "--threads=1",
                                    "-o",   "-",       object.path};
  append_range(command, linkerArguments);
  std::string message;
  if (sys::ExecuteAndWait(linker, command, std::nullopt, {std::nullopt, linked.path, std::nullopt},
                          0, 0, &message) != 0)
    return createStringError(linker + " could not link the device code" +
                             (message.empty() ? "" : ": ") + message);

  auto contents = MemoryBuffer::getFile(linked.path);
  if (!contents)
    return errorCodeToError(contents.getError());
  image << (*contents)->getBuffer();
  return Error::success();
}

} // namespace xvcc

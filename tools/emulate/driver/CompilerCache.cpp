// At every start HIP has comgr compile its copy and fill kernels from OpenCL C, which takes far
// longer than most tests. This keeps the result of each step, under a hash of all its inputs.
#include "tools/emulate/Settings.h"
#include "tools/emulate/driver/Interposition.h"
#include "tools/emulate/machine/Fault.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <fstream>
#include <sys/syscall.h>
#include <unistd.h>

namespace xvcc::emulate {
namespace {

using Handle = uint64_t;

enum Language { openCl12 = 1, openCl20 = 2 };
enum DataKind { source = 1, include = 2, bitcode = 6, relocatable = 7, executable = 8 };

void *comgr;

template <typename... Arguments> int call(const char *name, Arguments... arguments) {
  return lookUp<int(Arguments...)>(comgr, (std::string("amd_comgr_") + name).c_str())(arguments...);
}

// comgr's getters give the size first, then the bytes.
template <typename... Arguments> std::string get(const char *name, Arguments... arguments) {
  size_t size = 0;
  call(name, arguments..., &size, nullptr);
  std::string bytes(size, 0);
  call(name, arguments..., &size, bytes.data());
  return bytes;
}

// Each item of the set as its kind, name and contents.
std::string serialize(Handle set) {
  std::string text;
  for (DataKind kind : {source, include, bitcode, relocatable, executable}) {
    size_t count = 0;
    call("action_data_count", set, kind, &count);
    for (size_t index = 0; index < count; ++index) {
      Handle data = 0;
      call("action_data_get_data", set, kind, index, &data);
      std::string contents = get("get_data", data);
      text += std::to_string(kind) + " " + std::to_string(contents.size()) + " " +
              get("get_data_name", data) + contents; // the name ends in a null
      call("release_data", data);
    }
  }
  return text;
}

void deserialize(std::istream &stream, Handle set) {
  int kind;
  size_t size;
  std::string name;
  while (std::getline(stream >> kind >> size >> std::ws, name, '\0')) {
    std::string contents(size, 0);
    stream.read(contents.data(), size);
    Handle data = 0;
    call("create_data", kind, &data);
    call("set_data", data, size, contents.data());
    call("set_data_name", data, name.c_str());
    call("data_set_add", set, data);
    call("release_data", data);
  }
}

uint64_t hashOfInputs(int action, Handle settings, Handle inputs) {
  std::string key = std::to_string(action) + get("action_info_get_isa_name", settings);
  size_t count = 0;
  call("action_info_get_option_list_count", settings, &count);
  for (size_t index = 0; index < count; ++index)
    key += get("action_info_get_option_list_item", settings, index);
  return std::hash<std::string>()(key + serialize(inputs));
}

void store(const std::string &path, const std::string &contents) {
  std::string unfinished = path + "." + std::to_string(syscall(SYS_gettid));
  std::ofstream file(unfinished, std::ios::binary);
  file << contents;
  file.close();
  if (!file || std::rename(unfinished.c_str(), path.c_str()) != 0)
    std::remove(unfinished.c_str());
}

int doActionCached(int action, Handle settings, Handle inputs, Handle outputs) {
  constexpr int addPrecompiledHeaders = 1; // instant, and its output is large
  constexpr int linkExecutable = 9;
  // Only a build's first steps name its language. A program's own run-time compilation is in HIP,
  // and is left alone because it may include files that change.
  static thread_local bool isBuildingOpenCl = false;
  int language = 0;
  call("action_info_get_language", settings, &language);
  bool isOpenCl = isBuildingOpenCl || language == openCl12 || language == openCl20;
  isBuildingOpenCl = isOpenCl && action != linkExecutable;
  const char *folder = std::getenv(cacheVariable);
  if (!folder || !isOpenCl || action == addPrecompiledHeaders)
    return call("do_action", action, settings, inputs, outputs);

  std::string path = std::string(folder) + "/" + hex(hashOfInputs(action, settings, inputs));
  if (std::ifstream file{path, std::ios::binary}) {
    deserialize(file, outputs);
    return 0;
  }
  int status = call("do_action", action, settings, inputs, outputs);
  if (status == 0)
    store(path, serialize(outputs));
  return status;
}

} // namespace

LookUp *originalLookUp() {
  static auto *original = reinterpret_cast<LookUp *>(dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.2.5"));
  return original;
}

} // namespace xvcc::emulate

// HIP finds comgr's functions with dlsym. The tail call keeps the caller's address, on which
// RTLD_NEXT depends.
XVCC_INTERPOSE void *lookUpSymbol(void *library, const char *name) __asm__("dlsym");
void *lookUpSymbol(void *library, const char *name) {
  using namespace xvcc::emulate;
  if (std::strcmp(name, "amd_comgr_do_action") == 0 && originalLookUp()(library, name)) {
    comgr = library;
    return reinterpret_cast<void *>(doActionCached);
  }
  [[clang::musttail]] return originalLookUp()(library, name);
}

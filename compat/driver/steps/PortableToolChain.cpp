// Any build that is not for NVIDIA alone: xvcc's own headers, bundles and libcudart.
#include "compat/bundle/Bundle.h"
#include "compat/driver/Messages.h"
#include "compat/driver/steps/Embedding.h"
#include "compat/driver/steps/LinkInputs.h"
#include "compat/driver/steps/ToolChain.h"
#include "ports/common/Files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>

using namespace llvm;

namespace xvcc::driver {
namespace {

Error writeBundle(ArrayRef<Image> images, bundle::ImageKind kind, StringRef path) {
  std::vector<std::unique_ptr<MemoryBuffer>> files;
  std::vector<bundle::Image> contents;
  for (const Image &image : images) {
    if (Error error = readFile(image.file).moveInto(files.emplace_back()))
      return error;
    StringRef bytes = files.back()->getBuffer();
    // PTX is loaded as a C string, so it takes along the zero that ends the buffer.
    bool isText = namesPtx(image.target);
    contents.push_back(
        {image.target, image.architecture, kind, {bytes.data(), bytes.size() + isText}});
  }
  return writeFile(path, bundle::write(contents));
}

/// What a device link needs from its inputs: for each target a file that lists that target's
/// images, and a list of the modules to register.
struct Unpacking {
  Words inputs;
  /// The link's outputs, which learn here the newest architecture of what goes into each.
  std::shared_ptr<std::vector<Image>> linked;
  std::map<std::string, std::string> imageLists;
  std::string moduleList;

  Error operator()() const {
    Expected<LinkContents> contents = inspectLinkInputs(inputs);
    if (!contents)
      return contents.takeError();
    std::string modules;
    for (const UnlinkedModule &module : contents->unlinked)
      modules += "XVCC_MODULE(" + module.id + ")\n";
    for (Image &output : *linked)
      if (Error error = unpackTarget(*contents, output, imageLists.at(output.target)))
        return error;
    return writeFile(moduleList, modules);
  }

  static Error unpackTarget(const LinkContents &contents, Image &output, StringRef list) {
    StringRef target = output.target;
    Words files;
    for (const UnlinkedModule &module : contents.unlinked) {
      auto images = bundle::readJoined(module.deviceCode);
      if (!images)
        return createFileError(module.object, images.takeError());
      for (const bundle::Image &image : *images) {
        if (image.target != target)
          continue;
        output.architecture = std::max(output.architecture, image.architecture);
        files.push_back(
            (list + "." + Twine(files.size()) + (Architecture::parse(target) ? ".cubin" : ".bc"))
                .str());
        if (Error error = writeFile(files.back(), image.bytes))
          return error;
      }
    }
    return writeFile(list, shellLine(files));
  }
};

class PortableToolChain : public ToolChain {
public:
  explicit PortableToolChain(Session &session) : ToolChain(session) {}

  std::string clangConfiguration() const override { return ownFile("include/portable.flags"); }
  Words includeFolders() const override {
    Words folders = {ownFile("include/portable"), ownFile("include/common")};
    if (session.targets.version.major == 12)
      folders.push_back(ownFile("include/cuda12"));
    // nvcc always has Thrust, CUB and libcu++ on its path.
    if (std::optional<Cccl> cccl = Cccl::find(session.targets.version, session.targets.toolkit))
      folders.push_back(cccl->headers);
    // A makefile may name NVIDIA's folder. As a system folder it comes after these.
    for (const std::string &folder : session.line.values(OPT_include_path))
      if (sys::fs::exists(joinPath(folder, "crt/host_config.h")))
        folders.push_back(folder);
    return folders;
  }
  Words libraryFlags() const override {
    // CMake cuts a folder at its first space. The toolkit folder links to the same libraries.
    std::optional<std::string> toolkit = callingToolkitFolder();
    bool hasSpace = StringRef(runtimeFolder()).contains(' ');
    return {"-L" + (toolkit && hasSpace ? joinPath(*toolkit, "lib64") : runtimeFolder())};
  }
  std::string runtimeFolder() const override { return ownFile("runtime"); }

  std::string pack(StringRef stem, ArrayRef<Image> images) override {
    return planBundle(stem, std::make_shared<std::vector<Image>>(images.vec()),
                      session.device.relocatable ? bundle::ImageKind::Relocatable
                                                 : bundle::ImageKind::Loadable);
  }

  Expected<std::string> linkDeviceCode(const Words &inputs) override {
    Plan &plan = session.plan;
    TargetRecord record = session.targets.record();
    auto images = std::make_shared<std::vector<Image>>();
    Unpacking unpacking{
        inputs + staticLibraries(session.line), images, {}, plan.intermediate("dlink.modules")};
    std::vector<Step> links;
    for (const std::string &target : record.names) {
      std::optional<Architecture> gpu = Architecture::parse(target);
      if (gpu && (!session.targets.toolkit || target != gpu->real()))
        return failure("relocatable device code for " + target +
                       " needs the CUDA toolkit's nvlink, and a target such as " + gpu->real());
      std::string list = unpacking.imageLists[target] =
          plan.intermediate("dlink." + target + ".list");
      std::string image = plan.intermediate("dlink." + target + (gpu ? ".cubin" : ".image"));
      Words command = gpu ? nvlinkCommand(*gpu) + Words{"--options-file", list}
                          : Words{ownFile("xvcc-device"), "--link", "@" + list} + portFlags(target);
      links.push_back({command + Words{"-o", image}, {unpacking.moduleList}, {image}});
      images->push_back({target, image});
    }
    plan.add({Words{"unpack"} + unpacking.inputs, inputs, {unpacking.moduleList}, unpacking});
    for (Step &link : links)
      plan.add(std::move(link));

    std::string stub = plan.intermediate("dlink.host.o");
    plan.add({{llvmProgram("clang"), "-c", "-fPIC", "-fno-addrsig", "-I.",
               "-DXVCC_MODULE_LIST=\"" + unpacking.moduleList + '"', ownFile("DeviceLinkStub.c"),
               "-o", stub},
              {unpacking.moduleList},
              {stub}});
    std::string bundle = planBundle("dlink", images, bundle::ImageKind::Loadable);
    std::string object = plan.intermediate("dlink.o");
    plan.add(embeddingStep(stub, bundle, record, object));
    return object;
  }

private:
  std::string planBundle(StringRef stem, const std::shared_ptr<std::vector<Image>> &images,
                         bundle::ImageKind kind) {
    std::string path = session.plan.intermediate(stem + ".bundle");
    Words files;
    for (const Image &image : *images)
      files.push_back(image.file);
    session.plan.add(
        {Words{"bundle"} + files + Words{"-o", path}, files, {path}, [images, kind, path] {
           return writeBundle(*images, kind, path);
         }});
    return path;
  }
};

} // namespace

std::unique_ptr<ToolChain> createPortableToolChain(Session &session) {
  return std::make_unique<PortableToolChain>(session);
}

} // namespace xvcc::driver

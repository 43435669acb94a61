// -Xptxas -v, from the metadata of the code object.
#include "ports/amd/Passes.h"
#include "ports/amd/Services.h"

#include <llvm/BinaryFormat/MsgPackDocument.h>
#include <llvm/Object/ELF.h>

using namespace llvm;

namespace xvcc::amd {
namespace {

void printKernels(StringRef metadata, StringRef target) {
  // Written at once, because the other targets compile at the same time.
  buffer_ostream report(errs());
  msgpack::Document document;
  document.readFromBlob(metadata, /*Multi=*/false);
  for (msgpack::DocNode &node : document.getRoot().getMap(true)["amdhsa.kernels"].getArray(true)) {
    msgpack::MapDocNode &kernel = node.getMap();
    auto field = [&](StringRef name) { return kernel[name].toString(); };
    if (std::string name = field(".name");
        name == XVCC_AMD_TRANSFER_SYMBOL || name.ends_with(XVCC_AMD_STOPPABLE_SUFFIX))
      continue;
    report << "xvcc info    : Compiling entry function '" << field(".name") << "' for '" << target
           << "'\nxvcc info    : Used " << field(".vgpr_count") << " registers, "
           << field(".sgpr_count") << " scalar registers, " << field(".group_segment_fixed_size")
           << " bytes smem, " << field(".private_segment_fixed_size") << " bytes stack frame, "
           << field(".vgpr_spill_count") << " registers spilled\n";
  }
}

} // namespace

Error reportResources(StringRef codeObject, StringRef target) {
  Expected<object::ELF64LEFile> file = object::ELF64LEFile::create(codeObject);
  if (!file)
    return file.takeError();
  for (const auto &section : cantFail(file->sections())) {
    if (section.sh_type != ELF::SHT_NOTE)
      continue;
    Error error = Error::success();
    for (const auto &note : file->notes(section, error))
      if (note.getType() == ELF::NT_AMDGPU_METADATA)
        printKernels(note.getDescAsStringRef(section.sh_addralign), target);
    if (error)
      return error;
  }
  return Error::success();
}

} // namespace xvcc::amd

#include "compat/driver/options/OptionTable.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

using namespace llvm;
using namespace llvm::opt;

namespace xvcc::driver {
namespace {

// NOLINTBEGIN(readability-duplicate-include): each inclusion selects another part of the file.
#define OPTTABLE_STR_TABLE_CODE
#define OPTTABLE_PREFIXES_TABLE_CODE
#include "Options.inc"
#undef OPTTABLE_STR_TABLE_CODE
#undef OPTTABLE_PREFIXES_TABLE_CODE

constexpr OptTable::Info infos[] = {
#define OPTION(...) LLVM_CONSTRUCT_OPT_INFO(__VA_ARGS__),
#include "Options.inc"
#undef OPTION
};
// NOLINTEND(readability-duplicate-include)

struct Table : GenericOptTable {
  Table() : GenericOptTable(OptionStrTable, OptionPrefixesTable, infos) {}
};

/// "--ftz, -ftz {true|false}"
std::string synopsis(const OptTable::Info &info) {
  std::string text = info.getPrefixedName(OptionStrTable).str();
  for (const OptTable::Info &alias : infos) {
    StringRef name = alias.getPrefixedName(OptionStrTable);
    if (alias.AliasID == info.ID && alias.Kind == info.Kind)
      text += (", " + name).str();
  }
  if (info.Values)
    return text + " {" + join(split(info.Values, ','), "|") + "}";
  return info.MetaVar ? text + " " + info.MetaVar : text;
}

} // namespace

const OptTable &optionTable() {
  static const Table table;
  return table;
}

SmallVector<StringRef> allowedValues(const Option &option) {
  SmallVector<StringRef> values;
  if (const char *list = infos[option.getID() - 1].Values)
    SplitString(list, values, ",");
  return values;
}

void printHelp(raw_ostream &out) {
  out << "Usage: xvcc [options] files...\n\n"
         "Compiles CUDA for NVIDIA, AMD and the CPU. It takes nvcc's options, and clang++'s too.\n";
  for (const OptTable::Info &section : infos) {
    if (section.Kind != Option::GroupClass)
      continue;
    out << '\n' << section.getPrefixedName(OptionStrTable) << ":\n";
    for (const OptTable::Info &info : infos) {
      if (info.GroupID != section.ID || info.AliasID != OPT_INVALID)
        continue;
      out << "  " << synopsis(info) << '\n';
      if (info.HelpText && *info.HelpText)
        out << "      " << info.HelpText << '\n';
    }
  }
}

} // namespace xvcc::driver

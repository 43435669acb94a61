// Under -ffp-reproducible every target must give the bits that are kept in checksums.tsv.
#pragma once

#include "tests/accuracy/Build.h"
#include "tests/accuracy/Table.h"

namespace xvcc::accuracy {

inline const std::string checksumFormat = "math checksums 1";

/// Rows of function, "ftz" or "default", and a hash of the results on fixed inputs.
std::vector<Row> checksumsOf(const Build &build, const std::vector<const Function *> &functions);

} // namespace xvcc::accuracy

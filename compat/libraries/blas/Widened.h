// OpenBLAS has no short floats and no integers. So on the CPU these are copied to a wider type.
#pragma once

#include "compat/libraries/blas/Product.h"

namespace xvcc::libraries {

/// One member of the batch, whose `data` are its matrices.
void multiplyOnCpu(const BlasBackend &backend, const Product &product);

/// As dense columns.
template <class Real> std::vector<Real> widened(const Matrices &matrix, int rows, int columns);
template <class Real>
void narrowInto(const Matrices &matrix, int rows, const std::vector<Real> &values);

} // namespace xvcc::libraries

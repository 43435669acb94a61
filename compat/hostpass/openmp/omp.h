// The host compiler's own omp.h, whose lock types are those of the runtime that it links.
#pragma once
#pragma clang system_header

#include XVCC_HOST_OMP_H

/* Programs include this name for what cublas_v2.h declares. */
#include "cublas_v2.h"

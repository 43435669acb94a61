/* Programs include this name for a part of what curand_kernel.h declares. */
#include "curand_kernel.h"

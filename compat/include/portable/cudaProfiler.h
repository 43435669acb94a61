/* cuda.h declares cuProfilerStart and cuProfilerStop. */
#include "cuda.h"

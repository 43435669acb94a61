// Programs include this name for what cuda_runtime.h declares.
#include "cuda_runtime.h"

// The device side of CUDA, which is the same on the toolkit's runtime headers and on xvcc's.
// This follows cuda_runtime.h, for its vector types and qualifiers.
#pragma once

#include "qualifiers.h"

#include <new>
#include <type_traits>
#include <utility>

#include "address_spaces.h"
#include "atomics.h"
#include "builtin_variables.h"
#include "cache_hints.h"
#include "lambda_traits.h"
#include "math_overloads.h"
#include "synchronization.h"
#include "warp.h"

// These build on the ones above.
#include "clusters.h"
#include "ordered_atomics.h"

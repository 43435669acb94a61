// Programs include this name for the qualifiers.
#include "crt/host_defines.h"

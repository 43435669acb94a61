#include "small.h"

float decay(float small);

float step() { return decay(SMALL); }

// How a file stores its texels, and whether a GPU can use them.
#pragma once

#include "check/specimen.h"

RuleFunction find_unused_alpha, find_block_size, find_not_finite;

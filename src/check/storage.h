// unused-alpha, mip-mismatch and block-size: faults in how a file stores its image.
#pragma once

#include "check/specimen.h"

RuleFunction find_unused_alpha, find_mip_mismatch, find_block_size;

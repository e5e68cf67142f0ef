// The levels that a file has, or would get.
#pragma once

#include "check/specimen.h"

RuleFunction find_coverage_loss, find_mip_mismatch, find_no_mips;

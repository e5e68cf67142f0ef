// Cells of an atlas that mix in its mips.
#pragma once

#include "check/specimen.h"

RuleFunction find_atlas_bleed;

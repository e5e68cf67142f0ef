// The colour along the edges that alpha makes.
#pragma once

#include "check/specimen.h"

RuleFunction find_alpha_fringe, find_alpha_matte;

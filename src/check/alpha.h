// alpha-fringe and coverage-loss: what goes wrong with cut-outs.
#pragma once

#include "check/specimen.h"

RuleFunction find_alpha_fringe, find_coverage_loss;

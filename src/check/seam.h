// seam: the step where a texture repeats, against the steps inside it.
#pragma once

#include "check/specimen.h"

RuleFunction find_seam;

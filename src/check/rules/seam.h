// Opposite edges that should meet.
#pragma once

#include "check/specimen.h"

RuleFunction find_seam;

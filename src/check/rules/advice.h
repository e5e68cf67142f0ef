// What could be better, and harms no picture.
#pragma once

#include "check/specimen.h"

enum { FLAT_SIDE = 4 }; // which is all that one colour needs

RuleFunction find_flat, find_grey_as_color, find_not_power_of_two, find_albedo_range;

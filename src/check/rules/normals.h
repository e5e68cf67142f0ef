// The length and the handedness of normals.
#pragma once

#include "check/specimen.h"

RuleFunction find_normal_length, find_normal_green;

// Content, or a stated colour space, that is at odds with the role.
#pragma once

#include "check/specimen.h"

RuleFunction find_role_mismatch, find_color_space;

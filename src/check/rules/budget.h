// Limits of size and memory.
#pragma once

#include "check/specimen.h"

RuleFunction find_budget;

// Fills in the message and the figures, or returns false.
bool budget_is_exceeded(Budget budget, Budget spent, Finding *finding);

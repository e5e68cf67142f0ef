// The outcome of `mipwalk check`, for people: by rule, the worst first, and a summary last.
#pragma once

#include "jobs/check/run.h"

// `in_full`: with every note, and every image's role.
void check_print_text(const CheckPlan *plan, const CheckOutcome *outcome, bool in_full);

// The outcome of `mipwalk check`, in OASIS's Static Analysis Results Interchange Format 2.1.0.
#pragma once

#include "cli/report.h"
#include "jobs/check/run.h"

cJSON *check_as_sarif(const CheckPlan *plan, const CheckOutcome *outcome);

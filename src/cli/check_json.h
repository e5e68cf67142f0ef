// The outcome of `mipwalk check`, as JSON: an object for each file.
#pragma once

#include "cli/report.h"
#include "jobs/check/run.h"

cJSON *check_as_json(const CheckOutcome *outcome);

// Its message with its rule's cure. Free it with g_free.
char *finding_full_message(const Finding *finding);
// Adds its command, its subject, its figures and its region.
void finding_add_details(const Finding *finding, cJSON *object);

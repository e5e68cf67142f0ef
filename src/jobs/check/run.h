// What `mipwalk check` does with its files.
#pragma once

#include "jobs/check/roster.h"

typedef struct CheckPlan {
    const char *const *arguments;
    size_t argument_count;
    Policy options;
    GPtrArray *excluded; // globs
    bool with_models;
    const char *config, *baseline, *new_baseline; // each may be NULL
} CheckPlan;

typedef struct CheckOutcome {
    Roster roster;
    uint32_t checked, failed;        // files; the second with the roster's problems
    uint32_t counts[STANDING_COUNT]; // of the findings
    uint32_t mended;                 // entries of the baseline that were not found
} CheckOutcome;

// False if the configuration or a baseline cannot be read or written. A file that cannot be checked
// has its failure in the roster. The caller clears that either way, and keeps the plan until then.
bool check_run(const CheckPlan *plan, const Listener *listener, CheckOutcome *outcome,
               Error *error);

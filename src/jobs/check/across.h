// The rules that take several files to judge: duplicates, texel density, and a folder's budget.
#pragma once

#include "jobs/check/roster.h"

// Once every image has been checked. A total that is over its budget is told of the configuration.
void across_files_check(Roster *roster);

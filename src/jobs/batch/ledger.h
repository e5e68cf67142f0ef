// What a batch has written, so that the next can skip it. Each output has a small entry in the
// user's cache, which keeps the folder that is shipped clean. To lose one only costs a conversion.
#pragma once

#include "jobs/conversion.h"

// Changes with the program's version, the recipe and any input. Free it with g_free.
char *ledger_fingerprint(const Recipe *recipe, const char *version);

// Whether the file is still as a batch wrote it.
bool ledger_knows(const char *output);
// The same, and from that fingerprint. Then it sets the conversion's sizes.
bool ledger_is_current(const char *output, const char *fingerprint, Conversion *conversion);

bool ledger_record(const char *output, const char *fingerprint, const Conversion *conversion,
                   Error *error);

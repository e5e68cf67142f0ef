// The steps of prepare.c that carry, apply or drop a colour profile.
#pragma once

#include "prepare/prepared.h"

// Whether colors_settle will change any texel.
bool colors_will_change(const Preparation *work);
// Once the meaning is settled: drops a profile that is neither applied nor kept, and says whatever
// the user would not expect.
void colors_choose(const Preparation *work);
// Before the mips are built. Takes a working format.
bool colors_settle(const Preparation *work, Error *error);

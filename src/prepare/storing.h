// The steps of prepare.c that turn pixels into the preparation's format.
#pragma once

#include "prepare/prepared.h"

// Before the mips are built: an alpha that won't be stored must not weigh them.
bool storing_begin(const Preparation *work, Error *error);
bool storing_encode(const Preparation *work, Error *error);

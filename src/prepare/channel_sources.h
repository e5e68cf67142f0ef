// The source of `pack`: an image made of channels of other files.
#pragma once

#include "prepare/prepared.h"

// It is as large as the largest and as deep as the deepest, and numbers go in as they are stored.
// Errors name the file.
bool channel_sources_read(const Preparation *work, Error *error);

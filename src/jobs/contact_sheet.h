// `--view grid --output`: as many thumbnails as the frame holds.
#pragma once

#include "ui/tally.h"

bool contact_sheet_write(const ViewPlan *plan, ViewResult *result, Error *error);

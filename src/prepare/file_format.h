// The steps of prepare.c that choose the format of a file. By default it keeps what the source had,
// and where it cannot, there is a warning.
#pragma once

#include "prepare/prepared.h"

// Once the surfaces are chosen and the shape is known.
void file_choose_format(Preparation *work);
// Once there are pixels, which may call for another.
void file_review_format(Preparation *work);
// Whether the source's blocks can be copied.
bool file_takes_blocks(const Preparation *work);

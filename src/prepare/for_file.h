// The steps of prepare.c that suit an image to the file that it is going into. By default the file
// keeps what the source had, and where it cannot, there is a warning.
#pragma once

#include "prepare/prepared.h"

// Sets the container. It comes first, so that a wrong output fails before minutes of work.
bool file_check_output(Preparation *work, Error *error);
// Sets the format, once the surfaces are chosen.
void file_choose_format(Preparation *work);

// Whether the source's blocks can be copied.
bool file_takes_blocks(const Preparation *work);
// Keeps a copy of them if so, for when they must be decoded to make more levels.
bool file_set_blocks_aside(Preparation *work, Error *error);
// Before the mips are built.
bool file_adapt_pixels(Preparation *work, Error *error);
// The last step, for blocks and pixels alike.
bool file_finish(const Preparation *work, Error *error);

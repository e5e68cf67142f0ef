// The steps of prepare.c that suit an image to the file that it is going into.
#pragma once

#include "prepare/prepared.h"

// Whether a recipe's options suit each other and that kind of file. Errors name no file.
bool file_check_options(const Recipe *recipe, Container container, Error *error);
// Sets the container. It comes first, so that a wrong output fails before minutes of work.
bool file_check_output(Preparation *work, Error *error);

// Keeps a copy of blocks that the file takes, for when they must be decoded to make more levels.
bool file_set_blocks_aside(Preparation *work, Error *error);
// The last step, for blocks and pixels alike.
bool file_finish(const Preparation *work, Error *error);

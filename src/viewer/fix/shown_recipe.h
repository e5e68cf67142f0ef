// The recipe that writes an image as the window shows it.
#pragma once

#include "check/check.h"
#include "stage/stage.h"

// Its output is a DDS beside the image, or a KTX 2 where that suits better. `assessment` tells what
// a picture is for, and may be NULL.
Recipe recipe_for_shown(const Stage *stage, const Request *request, const char *image,
                        const Assessment *assessment, bool looks_green_down);
// Whether it is a normal map whose content has told the stage so.
bool shown_looks_green_down(const Stage *stage, const char *image);
// Moves the output of an image that came with the program to the working folder.
void recipe_place_output(Recipe *recipe);

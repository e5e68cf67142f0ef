// `check` on the open image, in the background.
#pragma once

#include "check/check.h"
#include "os/errand.h"
#include "stage/stage.h"

// Zeroed at first. The results are good while the errand is not running.
typedef struct Examination {
    Errand errand;
    uint32_t edition; // the caller's, to tell what it is of; 0 before the first
    const char *image, *scene_path;
    Scene *scene;

    Assessment assessment; // with no findings if there is a failure
    Error failure;
    Image thumbnail;
    Texture *picture; // of that; NULL for none
} Examination;

void examination_start(Examination *examination, const Stage *stage, const char *image,
                       uint32_t edition);
// Once a turn of the loop.
void examination_advance(Examination *examination);
void examination_clear(Examination *examination);

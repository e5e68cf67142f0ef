// Shows a finished frame in the window.
#pragma once

#include "gpu/buffer.h"
#include "gpu/program.h"
#include "gpu/target.h"

// Zeroed at first.
typedef struct Presenter {
    const Program *program;
    VertexArray no_vertices;
} Presenter;

void presenter_clear(Presenter *presenter);

// Copies the bytes of an sRGB frame, with an alpha of 1, to the left edge of a TARGET_BYTES, from
// row `top` down. It draws a triangle, since on Intel's Windows driver a blit to a minimised window
// crashes.
bool present(Presenter *presenter, Programs *programs, Target *frame, const Target *window,
             uint32_t top, Error *error);

// Draws a stage as the user asked to see it: in 3D or flat, alone or in comparison, with the labels
// that such a picture needs. The window and --output both draw through it.
#pragma once

#include "render/explain.h"
#include "stage/shot.h"
#include "ui/overlay.h"

// Set `programs` and `scale`, and zero the rest, which is made when first needed.
typedef struct Canvas {
    Programs *programs;
    float scale; // pixels to a unit of the overlay
    Target *target;
    TargetDesc size;
    Overlay *overlay;
    Flat *flat;
    Patcher *patcher;
} Canvas;

// Frees all but the programs.
void canvas_clear(Canvas *canvas);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Canvas, canvas_clear)

// Call it before drawing. It does nothing while the size stays the same.
bool canvas_resize(Canvas *canvas, TargetDesc size, Error *error);
// Set to the canvas's scale.
Overlay *canvas_overlay(Canvas *canvas, Error *error);
Patcher *canvas_patcher(Canvas *canvas, Error *error);
// The whole target, in the overlay's units.
Box canvas_box(const Canvas *canvas);

bool canvas_draw(Canvas *canvas, const Stage *stage, const Shot *shot, FrameStats *stats,
                 Error *error);

// Which one shows in that column of the target.
uint32_t canvas_variant_at(const Canvas *canvas, const Stage *stage, const Shot *shot, uint32_t x);

// The strip of the target that shows a variant.
Rect canvas_region(const Canvas *canvas, const Stage *stage, const Shot *shot, uint32_t variant);
// For the levels and the tiles.
FlatView canvas_flat_view(const Canvas *canvas, const Stage *stage, const Shot *shot,
                          uint32_t variant);

typedef struct PixelReport {
    Explanation explanation;
    // Interned, or NULL.
    const char *material, *images[SLOT_COUNT], *variant;
    // These are set only by jobs/pixel_value.h. A flat view has the spot and the base colour's.
    bool is_flat, has_value[SLOT_COUNT];
    TexelSpot spot;
    TexelValue values[SLOT_COUNT];
} PixelReport;

// For a pixel inside the target, in a 3D view.
bool canvas_explain(const Canvas *canvas, const Stage *stage, const Shot *shot, uint32_t x,
                    uint32_t y, PixelReport *report, Error *error);

// A texture seen flat: all of its levels side by side, or tiled 3 x 3.
#pragma once

#include "gpu/program.h"
#include "gpu/ring.h"
#include "gpu/target.h"
#include "render/frame.h"

// All zeros fits the whole into the frame.
typedef struct FlatCamera {
    double zoom;   // powers of two
    double pan[2]; // of the middle of the whole from the middle of the frame, in pixels
} FlatCamera;

// Keeps in place what lies (x, y) pixels from the middle of the frame.
void flat_camera_zoom(FlatCamera *camera, double powers, double x, double y);

typedef struct FlatView {
    const Texture *const *faces; // 2D textures of one size
    uint32_t face_count;
    bool tiled; // the first face, through `sampler`; otherwise every level of every face
    Sampler sampler;
    FlatCamera camera;
    Color background;
    float exposure;
    Rect region; // the part of the target to draw
} FlatView;

// In pixels from the top left. Zoomed in, a place reaches far outside the target.
typedef struct FlatPlace {
    double x, y, width, height;
} FlatPlace;

FlatPlace flat_level_place(const FlatView *view, const Target *target, uint32_t face,
                           uint32_t level);

// Of all nine copies.
FlatPlace flat_tiled_place(const FlatView *view, const Target *target);

typedef struct Flat {
    const Program *program;
    Ring *ring;
    VertexArray no_attributes;
    Sampler sharp, smooth;
} Flat;

// The programs must outlive the result.
Flat *flat_create(Programs *programs, Error *error);
void flat_destroy(Flat *flat);

// Adds to `stats`.
bool flat_draw(Flat *flat, const FlatView *view, const Target *target, FrameStats *stats,
               Error *error);

// The steps that render/patch.c shares. The sampler clamps.
Sampler flat_sampler(Filter filter);
Flat *flat_create_with(Programs *programs, const char *fragment, Filter smooth, const char *label,
                       Error *error);
// Sets the viewport to what shows of the place, and narrows its texture coordinates to that. False
// if nothing does.
bool flat_aim(const Target *target, FlatPlace place, vec2 uv_corner, vec2 uv_size);
// Ends the debug group. `drawn` says that all went well so far.
bool flat_end(const Flat *flat, const Target *target, bool drawn, Error *error);

// What a recipe gives, and what the steps of prepare.c pass between them.
#pragma once

#include "codec/animation.h"
#include "codec/save.h"
#include "difference/deviation.h"
#include "image/rect.h"
#include "prepare/recipe.h"

// The texels that are NaN or infinite, in the first surface that has any.
typedef struct BadFloats {
    uint64_t count;
    ImagePart part;
    Rect rect;
} BadFloats;

typedef struct Prepared {
    Image image;
    // Of the source.
    PixelFormat stored_format;
    bool has_alpha, has_profile;
    uint32_t color_channels; // of red, green and blue, it has the first so many
    uint64_t source_bytes;   // on a GPU
    BadFloats bad_floats;    // if the recipe surveys them, since the pixels have none
    // For the GPU.
    bool driver_mips, translucent;
    float mean[4];         // of its texels as a shader reads them, which detiling needs
    bool looks_green_down; // if the recipe surveys that
    bool reduced;          // its largest levels were dropped to keep within its share
    bool is_draft;         // and so should be made again
    Animation *animation;  // if the recipe plays and the file can; the image is its first frame
    // If the recipe has a format: its size in that, and its error in level 0.
    uint64_t encoded_bytes;
    Deviation encoding_error;
    // For a file: the first thing that the source has and the image lacks ("its alpha"), or NULL.
    const char *lost;
    uint32_t bad_source; // after a failure: which of the recipe's files the error names
    double decode_ms, mips_ms, encode_ms;
} Prepared;

typedef struct Preparation {
    const Recipe *recipe;
    GBytes *const *embedded; // as recipe_prepare takes it
    const Listener *listener;
    Prepared *result;
    Image *image;                 // the result's
    uint32_t level;               // of `image`, the first to keep
    bool fills_blue;              // of normals that have only X and Y
    bool awaits_cube;             // it is a layout of faces so far
    bool is_reshaped;             // by that, or by resizing
    const WritableFormat *format; // NULL where texels are not encoded
    // For a file.
    Container container;
    char shape[5];    // the source's swizzle with the recipe's over it
    Image own_blocks; // levels that are copied, since encoding again would lose more
} Preparation;

static inline bool preparation_is_for(const Preparation *work, Destination destination) {
    return work->recipe->destination == destination;
}

static inline bool preparation_is_for_picture(const Preparation *work) {
    return preparation_is_for(work, DESTINATION_FILE) && container_is_picture(work->container);
}

static inline void preparation_note_loss(const Preparation *work, bool is_lost, const char *what) {
    if (is_lost && !work->result->lost) {
        work->result->lost = what;
    }
}

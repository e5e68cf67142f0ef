// The frames of an animated file, drawn one after another on one canvas. Each format that can play
// has a struct that starts with a Reel. codec/animation.h is the way to use one.
#pragma once

#include "codec/reader.h"
#include "image/image.h"

typedef struct Reel Reel;

struct Reel {
    Image canvas;   // RGBA8, before `exif` turns it
    GArray *delays; // of uint32_t: how many milliseconds each frame stays, as the file says
    Reader exif;    // of size 0 if there is none
    // Whether the last frame may have made an opaque canvas see-through. Looking is slow.
    bool may_have_new_holes;
    // `index` is that of the frame after the last, or 0 to start again.
    bool (*advance)(Reel *reel, uint32_t index, Error *error);
    void (*destroy)(Reel *reel);
};

// The file's bytes must outlive the reel. NULL on failure.
typedef Reel *ReelOpener(Reader file, Error *error);

// The chunks in which a PNG says what its colours are, in both directions.
#pragma once

#include "codec/png_chunks.h"
#include "image/profile.h"

// NULL for sRGB, and for a file that gives only a gamma: engines ignore that, and tools write it
// on data as well as on pictures.
const Profile *png_find_profile(const PngChunks *png);

// The bodies of the chunks that carry a profile; one that is not needed is left empty.
typedef struct PngColorChunks {
    GByteArray *cicp, *iccp, *chrm, *gama;
} PngColorChunks;

PngColorChunks png_color_chunks(const Profile *profile);
void png_color_chunks_clear(PngColorChunks *chunks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PngColorChunks, png_color_chunks_clear)

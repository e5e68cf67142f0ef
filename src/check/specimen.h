// What a rule looks at.
#pragma once

#include "check/alpha_plane.h"
#include "check/dossier.h"
#include "check/glance.h"
#include "prepare/prepared.h"

// An image's file, as plain pixels and as it was.
typedef struct Exhibit {
    const Dossier *dossier;
    Image image; // in a working format, with the meaning that the file gave it
    PixelFormat format;
    uint32_t color_channels;
    bool has_alpha, is_translucent;
    uint64_t file_bytes, gpu_bytes;
    BadFloats bad_floats;
} Exhibit;

// The whole of it for one purpose, or one face of one layer.
typedef struct Specimen {
    const Exhibit *file;
    const Policy *policy;
    Purpose purpose;
    Image image; // a view, with the purpose's usage, which owns no pixels
    const Glance *glance;
    // Of one face of one layer, where its alpha may be opacity and is used; else it has no texels.
    AlphaPlane opacity;
    Error *failure; // a rule that runs out of memory says so here; it starts empty
} Specimen;

// Fills in the finding, whose region is all of level 0 so far, or returns false.
typedef bool RuleFunction(const Specimen *specimen, Finding *finding);

// Whether it came from a DDS, KTX or ASTC file.
bool is_gpu_container(const Image *image);

static inline bool exhibit_is_in_blocks(const Exhibit *file) {
    return format_is_compressed(file->format) || file->image.origin.is_basis;
}

// An engine's heightmap has a side such as 513 or 1025, which it must keep.
bool specimen_is_heightmap(const Specimen *specimen);

// Box mips of the specimen's level 0, which they share, read as `usage` and perhaps weighted
// `by_alpha`. Sets its failure.
bool specimen_rebuild(const Specimen *specimen, Usage usage, bool by_alpha, Image *chain);
void rebuilt_clear(Image *chain);

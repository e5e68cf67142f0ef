// A slice of ETC1S: the colour, or the alpha, of one face of one layer of one level.
#pragma once

#include "codec/basis/codebooks.h"

// Indices into the codebooks.
typedef struct Etc1sBlock {
    uint16_t endpoint, selector;
} Etc1sBlock;

typedef struct Etc1sSlice {
    Reader data;
    size_t across, down;
    Etc1sBlock *blocks;
    const Etc1sBlock *last_frame; // the blocks that a P-frame of a video can keep; otherwise NULL
} Etc1sSlice;

// Fills the blocks with indices that are within the codebooks. False if the data is damaged.
bool slice_decode(const Codebooks *books, const Etc1sSlice *slice);

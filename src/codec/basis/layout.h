// Which kind of Basis Universal data a KTX 2 file holds, and what its channels are.
#pragma once

#include "codec/ktx.h"
#include "codec/reader.h"
#include "image/image.h"

enum { BASIS_MOST_SAMPLES = 2 };

typedef struct BasisLayout {
    const char *name;
    uint8_t model;        // KTX2_MODEL_ETC1S or KTX2_MODEL_UASTC
    uint8_t sample_count; // in ETC1S, each is a slice
    uint8_t channels[BASIS_MOST_SAMPLES];
    char swizzle[5]; // of the decoded RGBA, where a second slice is alpha
} BasisLayout;

// Whether any field says Basis Universal, of whatever kind.
bool basis_is_claimed(const Ktx2Header *header, const Ktx2Descriptor *descriptor);

// `samples` starts after the descriptor. NULL for a kind that is not read, which the error names.
const BasisLayout *basis_find_layout(const Ktx2Header *header, const Ktx2Descriptor *descriptor,
                                     Reader samples, Error *error);

// Sets the format that the image will have once it is decoded.
void basis_describe(const BasisLayout *layout, Image *image);

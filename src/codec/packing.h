// Texels whose channels are bit fields, as in BMP, TGA and the older GPU formats.
#pragma once

#include "image/image.h"

typedef enum FieldType {
    FIELDS_UNSIGNED,
    FIELDS_SIGNED,          // unpacked with -1 at 0 and +1 at the top
    FIELDS_SMALL_FLOAT,     // a 5-bit exponent above each mantissa
    FIELDS_SHARED_EXPONENT, // RGB9E5
    FIELDS_SIGNED_BUT_BLUE, // Direct3D 9's bump maps with a luminance
    FIELDS_SIGNED_BUT_ALPHA,
} FieldType;

typedef struct Packing {
    uint32_t bytes;    // of a little-endian texel, 1 to 8
    uint64_t masks[4]; // R, G, B and A; 0 for none. Grey has the first three alike.
    FieldType type;
} Packing;

// Whether the masks are unbroken runs of at most 32 bits inside the texel, and not all empty.
bool packing_is_valid(const Packing *packing);

// Sets the format that holds such texels without loss, its swizzle, and a name like "B5G6R5" that
// lists the fields from the lowest bit.
void packing_describe(const Packing *packing, Image *image);

// Unpacks `count` texels into that format.
void packing_unpack(const Packing *packing, const uint8_t *packed, size_t count, uint8_t *texels);

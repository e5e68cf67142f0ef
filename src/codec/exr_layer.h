// Which of an OpenEXR file's channels make the image. A file may hold any number, in several parts,
// and only their names say which belong together.
#pragma once

#include "codec/exr_header.h"

// From the least wanted to the most.
typedef enum ExrKind { EXR_LONE, EXR_VECTOR, EXR_GREY, EXR_CHROMA, EXR_COLOR } ExrKind;

typedef struct ExrLayer {
    ExrKind kind;
    uint32_t part;
    size_t prefix;        // the length of the layer's name and its dot, in each of the names
    const char *names[4]; // NULL where the file lacks one; alpha is the last
    bool is_half;         // all of them
} ExrLayer;

// The finished picture if there is one, else the first of the most wanted kind. False if no part
// has a flat channel.
bool exr_choose_layer(const GArray *parts, ExrLayer *layer);

// Counts the channels of all parts that the layer does not use, and names the first.
size_t exr_count_others(const GArray *parts, const ExrLayer *layer, const char **first);

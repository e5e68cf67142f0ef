// The headers of an OpenEXR file. The library allocates by whatever they claim as it opens a file,
// so they are read here first.
#pragma once

#include "codec/reader.h"
#include "image/primaries.h"

#include <exr_shim.h>

typedef enum ExrSample { EXR_UINT, EXR_HALF, EXR_FLOAT } ExrSample;

// Both point into the file's bytes.
typedef struct ExrChannel {
    const char *name; // "R", or after its layer's: "ViewLayer.Combined.R"
    ExrSample sample;
} ExrChannel;

typedef struct ExrPart {
    Reader channels;     // for exr_next_channel
    ExrWindow data;      // where it has pixels
    ExrWindow display;   // the picture's frame
    uint32_t chunk_rows; // of scan lines that are compressed together, or of a tile
    uint32_t tile_width; // 0 for scan lines
    bool is_deep, has_levels, is_cube, has_primaries;
    Primaries primaries;
} ExrPart;

// An ExrPart for each part, or NULL if the file is damaged or ends before its last chunk does.
GArray *exr_read_parts(Reader file, Error *error);

// False after the last one.
bool exr_next_channel(Reader *channels, ExrChannel *channel);

static inline uint32_t exr_width(ExrWindow window) {
    return (uint32_t)window.right - (uint32_t)window.left + 1;
}

static inline uint32_t exr_height(ExrWindow window) {
    return (uint32_t)window.bottom - (uint32_t)window.top + 1;
}

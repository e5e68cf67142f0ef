// What the image view shows of a file, and where each surface then lies.
#pragma once

#include "stage/plate.h"

// Which surfaces lie side by side.
typedef enum Unfold { UNFOLD_NONE, UNFOLD_LEVELS, UNFOLD_FACES, UNFOLD_LAYERS } Unfold;
extern const char *const UNFOLD_NAMES[]; // in the enum's order, then NULL

// Zeroed, it is the first surface with all its channels.
typedef struct Inspection {
    ImagePart surface; // past the file's last level, face or layer, it is that last one
    Unfold unfold;
    Channel channel;
    Underlay backdrop;
} Inspection;

// An inspection of one image, in a frame.
typedef struct Arrangement {
    const Image *image;
    ImagePart surface; // one that the image has
    Unfold unfold;     // UNFOLD_NONE where there is only one to lay out
    uint32_t count;    // of the surfaces on show
    double scale;      // pixels to a texel of `surface`, or of level 0 among the levels
    double corner[2];  // of the whole
} Arrangement;

// The whole fits the frame until the camera moves. Unless `like` is NULL, the image lies where
// that one would, whatever their sizes.
Arrangement arrange(const Image *image, const Image *like, const Inspection *inspection,
                    FlatCamera camera, uint32_t width, uint32_t height);

ImagePart arrangement_surface(const Arrangement *arrangement, uint32_t index);
FlatPlace arrangement_place(const Arrangement *arrangement, uint32_t index);

// A texel of a surface.
typedef struct TexelSpot {
    ImagePart surface;
    int32_t texel[2];
    double uv[2];
} TexelSpot;

// What the pixel (x, y) shows of a surface that lies there. False outside it.
bool spot_in_place(const Image *image, ImagePart surface, FlatPlace place, double x, double y,
                   TexelSpot *spot);
bool arrangement_find(const Arrangement *arrangement, double x, double y, TexelSpot *spot);

TexelValue spot_value(const StoredImage *stored, const TexelSpot *spot);

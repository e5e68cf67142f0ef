// Cube maps from the layouts that skies come in.
//
// Faces are stored as OpenGL, DDS and KTX store them, which is left-handed seen from inside. The
// shaders look up world direction (x, y, z) at (x, y, -z), so that no face is mirrored: a camera
// looking along -Z sees face +Z, the middle of a cross and the middle of a panorama.
#pragma once

#include "mip/texel.h"

extern const char *const CUBE_FACE_NAMES[CUBE_FACES];
// For each face, in the cube's own space: its right, its down, and its middle.
extern const float CUBE_FACE_AXES[CUBE_FACES][3][3];

enum { RAYS = 64 };

// Directions in that space, not of unit length.
typedef struct Rays {
    float x[RAYS], y[RAYS], z[RAYS];
    size_t count;
} Rays;

// Says what lies along each, as the cube stores it. On any thread.
typedef void CubePainter(const void *context, const Rays *rays, Texel *texels);
// Fills level 0 of a cube in a working format.
void cube_paint(const Image *cube, CubePainter *look, const void *context);

// The column and the row of a face in a cross of 4 x 3.
void cube_cross_cell(uint32_t face, uint32_t cell[2]);

// That of a cross or a strip; that of an equirectangular panorama.
bool has_shape_of_six_faces(const Image *image);
bool has_panorama_shape(const Image *image);

// Both take level 0 of images in a working format and make a one-level cube.

// From a cross (4:3 or 3:4), a strip (6:1 or 1:6) or an equirectangular panorama (2:1).
bool cube_from_layout(const Image *image, Image *cube, Error *error);
// From six square images of one size: +X -X +Y -Y +Z -Z.
bool cube_from_faces(const Image faces[CUBE_FACES], Image *cube, Error *error);

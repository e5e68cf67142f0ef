// The built-in meshes.
#pragma once

#include "material/mesh.h"

typedef enum Shape {
    SHAPE_QUAD,
    SHAPE_PLANE,
    SHAPE_CUBE,
    SHAPE_SPHERE,
    SHAPE_CYLINDER,
    SHAPE_TORUS,
    SHAPE_COUNT,
} Shape;

extern const char *const SHAPE_NAMES[]; // in the enum's order, then NULL

// The image view has one more shape than scene files: a tiled plane that runs to the horizon.
enum { SHAPE_FLOOR = SHAPE_COUNT };
extern const char *const IMAGE_VIEW_SHAPE_NAMES[]; // SHAPE_NAMES, "floor", then NULL

// The cube has four vertices a face, counter-clockwise, for the faces +X -X +Y -Y +Z -Z.
Mesh mesh_of_shape(Shape shape);
// The part from `left` to `right` of a plane that lies as `plane` does, with one tile to a unit
// and the first centred on the origin. It ends at MESH_FLOOR_REACH.
#define MESH_FLOOR_REACH 4096.0F
Mesh mesh_of_floor(float left, float right);

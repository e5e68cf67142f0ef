#include "mip/cube.h"

#include "image/convert.h"
#include "os/parallel.h"
#include "os/simd.h"

#include <float.h>

enum { ROWS_PER_TASK = 16 };

// Panoramas often come a few texels off 2:1.
static const double PANORAMA_TOLERANCE = 0.04;

typedef struct Cell {
    uint32_t column, row;
    bool upside_down;
} Cell;

typedef struct FaceLayout {
    uint32_t columns, rows;
    Cell faces[CUBE_FACES];
} FaceLayout;

static const FaceLayout LAYOUTS[] = {
    {4,
     3,
     {{2, 1, false}, {0, 1, false}, {1, 0, false}, {1, 2, false}, {1, 1, false}, {3, 1, false}}},
    {3,
     4,
     {{2, 1, false}, {0, 1, false}, {1, 0, false}, {1, 2, false}, {1, 1, false}, {1, 3, true}}},
    {6,
     1,
     {{0, 0, false}, {1, 0, false}, {2, 0, false}, {3, 0, false}, {4, 0, false}, {5, 0, false}}},
    {1,
     6,
     {{0, 0, false}, {0, 1, false}, {0, 2, false}, {0, 3, false}, {0, 4, false}, {0, 5, false}}},
};

void cube_cross_cell(uint32_t face, uint32_t cell[2]) {
    cell[0] = LAYOUTS[0].faces[face].column;
    cell[1] = LAYOUTS[0].faces[face].row;
}

typedef struct CubePainting {
    const Image *cube;
    CubePainter *look;
    const void *context;
} CubePainting;

static bool allocate_cube(const Image *like, uint32_t side, Image *cube, Error *error) {
    *cube = (Image){
        .width = side,
        .height = side,
        .faces = CUBE_FACES,
        .format = like->format,
        .color_space = like->color_space,
        .usage = like->usage,
        .premultiplied = like->premultiplied,
    };
    return image_allocate(cube, error);
}

static void copy_cell(const Image *image, Cell cell, const Image *cube, uint32_t face) {
    const size_t size = texel_size(image->format);
    const size_t side = cube->width;
    uint8_t *target = image_surface(cube, 0, 0, face);
    for (size_t y = 0; y < side; y++) {
        const uint8_t *row =
            image->data[0] + ((cell.row * side + y) * image->width + cell.column * side) * size;
        if (!cell.upside_down) {
            memcpy(target + y * side * size, row, side * size);
            continue;
        }
        for (size_t x = 0; x < side; x++) {
            memcpy(target + ((side - y) * side - 1 - x) * size, row + x * size, size);
        }
    }
}

// atan2f within its rounding, in a form that vectorises: Abramowitz and Stegun, 4.4.49.
static INLINED float angle_of(float y, float x) {
    static const float terms[] = {0.0028662257F,  -0.0161657367F, 0.0429096138F,
                                  -0.0752896400F, 0.1065626393F,  -0.1420889944F,
                                  0.1999355085F,  -0.3333314528F, 1};
    const bool is_steep = fabsf(y) > fabsf(x);
    const float slope = fabsf(is_steep ? x : y) / (fabsf(is_steep ? y : x) + FLT_MIN);
    float sum = 0;
#pragma GCC unroll 9
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++) {
        sum = sum * (slope * slope) + terms[i];
    }
    const float acute = is_steep ? (float)G_PI_2 - sum * slope : sum * slope;
    return copysignf(x < 0 ? (float)G_PI - acute : acute, y);
}

WIDE_FUNCTION(void, find_places, (const Rays *rays, float *u, float *v), (rays, u, v)) {
    for (size_t i = 0; i < RAYS; i++) {
        v[i] = sqrtf(rays->x[i] * rays->x[i] + rays->z[i] * rays->z[i]);
    }
    for (size_t first = 0; first < RAYS; first += LANES) {
        FOR_EACH_LANE (lane) {
            const size_t i = first + (size_t)lane;
            u[i] = 0.5F + angle_of(rays->x[i], rays->z[i]) / (float)(2 * G_PI);
            v[i] = angle_of(v[i], rays->y[i]) / (float)G_PI;
        }
    }
}

static void look_up_panorama(const void *panorama, const Rays *rays, Texel *texels) {
    float u[RAYS], v[RAYS];
    find_places(rays, u, v);
    for (size_t i = 0; i < rays->count; i++) {
        texel_filtered(panorama, u[i], v[i], WRAP_REPEAT, WRAP_CLAMP, &texels[i]);
    }
}

const char *const CUBE_FACE_NAMES[CUBE_FACES] = {"+X", "-X", "+Y", "-Y", "+Z", "-Z"};

// The inverse of the OpenGL specification's table of cube map faces.
const float CUBE_FACE_AXES[CUBE_FACES][3][3] = {
    {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
    {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},   {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};

// `row` counts through all six faces.
static void aim_rays(size_t side, size_t row, size_t first, Rays *rays) {
    const float(*axes)[3] = CUBE_FACE_AXES[row / side];
    const float t = (float)(2 * (row % side) + 1) / (float)side - 1;
    rays->count = MIN(side - first, (size_t)RAYS);
    for (int32_t i = 0; i < RAYS; i++) {
        const float s = (float)(2 * ((int32_t)first + i) + 1) / (float)side - 1;
        rays->x[i] = s * axes[0][0] + t * axes[1][0] + axes[2][0];
        rays->y[i] = s * axes[0][1] + t * axes[1][1] + axes[2][1];
        rays->z[i] = s * axes[0][2] + t * axes[1][2] + axes[2][2];
    }
}

static void paint_rows(void *context, size_t begin, size_t end) {
    const CubePainting *painting = context;
    const Image *cube = painting->cube;
    const size_t side = cube->width;
    for (size_t row = begin; row < end; row++) {
        for (size_t first = 0; first < side; first += RAYS) {
            Rays rays;
            Texel texels[RAYS];
            aim_rays(side, row, first, &rays);
            painting->look(painting->context, &rays, texels);
            for (size_t i = 0; i < rays.count; i++) {
                texel_store(cube->format, cube->data[0], row * side + first + i, texels[i]);
            }
        }
    }
}

void cube_paint(const Image *cube, CubePainter *look, const void *context) {
    CubePainting painting = {.cube = cube, .look = look, .context = context};
    parallel_for((size_t)CUBE_FACES * cube->height, ROWS_PER_TASK, paint_rows, &painting);
}

static const FaceLayout *layout_of(const Image *image) {
    for (const FaceLayout *layout = LAYOUTS; layout < LAYOUTS + G_N_ELEMENTS(LAYOUTS); layout++) {
        const uint32_t side = image->width / layout->columns;
        if (image->width == side * layout->columns && image->height == side * layout->rows) {
            return layout;
        }
    }
    return NULL;
}

bool has_shape_of_six_faces(const Image *image) {
    return layout_of(image) != NULL;
}

bool has_panorama_shape(const Image *image) {
    return fabs((double)image->width / image->height - 2) <= PANORAMA_TOLERANCE;
}

bool cube_from_layout(const Image *image, Image *cube, Error *error) {
    if (image->faces == CUBE_FACES) {
        return image_extract(image, (ImagePart){.face = IMAGE_ALL}, cube, error);
    }
    const FaceLayout *layout = layout_of(image);
    if (layout) {
        if (!allocate_cube(image, image->width / layout->columns, cube, error)) {
            return false;
        }
        for (uint32_t face = 0; face < CUBE_FACES; face++) {
            copy_cell(image, layout->faces[face], cube, face);
        }
        return true;
    }
    if (!has_panorama_shape(image)) {
        return FAIL(error,
                    "%u x %u is not the shape of a sky; use a panorama (2:1), a cross (4:3 or "
                    "3:4), a strip (6:1 or 1:6) or a cube map",
                    image->width, image->height);
    }
    if (!allocate_cube(image, MAX(image->width / 4, 1), cube, error)) {
        return false;
    }
    cube_paint(cube, look_up_panorama, image);
    return true;
}

bool cube_from_faces(const Image faces[CUBE_FACES], Image *cube, Error *error) {
    const uint32_t side = faces[0].width;
    const Image *widest = &faces[0];
    for (uint32_t face = 0; face < CUBE_FACES; face++) {
        if (faces[face].width != side || faces[face].height != side) {
            return FAIL(error,
                        "face %s is %u x %u; all six must be square and of one size (%u x %u)",
                        CUBE_FACE_NAMES[face], faces[face].width, faces[face].height, side, side);
        }
        if (texel_size(faces[face].format) > texel_size(widest->format)) {
            widest = &faces[face];
        }
    }
    if (!allocate_cube(widest, side, cube, error)) {
        return false;
    }
    for (uint32_t face = 0; face < CUBE_FACES; face++) {
        g_auto(Image) copy = {0};
        if (!image_extract(&faces[face], (ImagePart){0}, &copy, error) ||
            !image_convert(&copy, cube->format, cube->color_space, error)) {
            image_clear(cube);
            return false;
        }
        copy_cell(&copy, (Cell){0}, cube, face);
    }
    return true;
}

#include "mip/cube.h"

#include "image/convert.h"
#include "os/parallel.h"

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

static Texel look_up_panorama(const void *panorama, const float d[3]) {
    const float u = 0.5F + atan2f(d[0], d[2]) / (float)(2 * G_PI);
    const float v = atan2f(sqrtf(d[0] * d[0] + d[2] * d[2]), d[1]) / (float)G_PI;
    return texel_filtered(panorama, u, v, WRAP_REPEAT, WRAP_CLAMP);
}

// The range counts rows through all six faces.
static void paint_rows(void *context, size_t begin, size_t end) {
    const CubePainting *painting = context;
    const Image *cube = painting->cube;
    const size_t side = cube->width;
    for (size_t row = begin; row < end; row++) {
        const float t = (float)(2 * (row % side) + 1) / (float)side - 1;
        for (size_t x = 0; x < side; x++) {
            const float s = (float)(2 * x + 1) / (float)side - 1;
            // The inverse of the OpenGL specification's table of cube map faces.
            const float directions[CUBE_FACES][3] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                                                     {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
            texel_store(cube->format, cube->data[0], row * side + x,
                        painting->look(painting->context, directions[row / side]));
        }
    }
}

void cube_paint(const Image *cube, CubePainter *look, const void *context) {
    CubePainting painting = {.cube = cube, .look = look, .context = context};
    parallel_for((size_t)CUBE_FACES * cube->height, ROWS_PER_TASK, paint_rows, &painting);
}

bool cube_from_layout(const Image *image, Image *cube, Error *error) {
    if (image->faces == CUBE_FACES) {
        return image_extract(image, (ImagePart){.face = IMAGE_ALL}, cube, error);
    }
    for (const FaceLayout *layout = LAYOUTS; layout < LAYOUTS + G_N_ELEMENTS(LAYOUTS); layout++) {
        const uint32_t side = image->width / layout->columns;
        if (image->width == side * layout->columns && image->height == side * layout->rows) {
            if (!allocate_cube(image, side, cube, error)) {
                return false;
            }
            for (uint32_t face = 0; face < CUBE_FACES; face++) {
                copy_cell(image, layout->faces[face], cube, face);
            }
            return true;
        }
    }
    if (fabs((double)image->width / image->height - 2) > PANORAMA_TOLERANCE) {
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
    static const char *const NAMES[CUBE_FACES] = {"+X", "-X", "+Y", "-Y", "+Z", "-Z"};
    const uint32_t side = faces[0].width;
    const Image *widest = &faces[0];
    for (uint32_t face = 0; face < CUBE_FACES; face++) {
        if (faces[face].width != side || faces[face].height != side) {
            return FAIL(error,
                        "face %s is %u x %u; all six must be square and of one size (%u x %u)",
                        NAMES[face], faces[face].width, faces[face].height, side, side);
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

#include "jobs/doctor/probe_formats.h"

#include "jobs/doctor/probe_rig.h"

// A block whose texels are all alike, and their red, green and blue by the format's specification.
// A block of zeros is black, to within 2 of 255, in every format.
typedef struct KnownBlock {
    uint8_t bytes[16];
    float color[3];
} KnownBlock;

// Every index is 0, which picks the first endpoint, or the base and the first modifier.
static const KnownBlock KNOWN[FORMAT_COUNT] = {
    [FORMAT_RGBA8] = {.bytes = {255, 0, 255, 255}, .color = {255, 0, 255}},
    [FORMAT_BC1] = {.bytes = {0x1f, 0xf8}, .color = {255, 0, 255}},
    [FORMAT_BC2] = {.bytes = {255, 255, 255, 255, 255, 255, 255, 255, 0x1f, 0xf8},
                    .color = {255, 0, 255}},
    [FORMAT_BC3] = {.bytes = {255, [8] = 0x1f, 0xf8}, .color = {255, 0, 255}},
    [FORMAT_BC4] = {.bytes = {192}, .color = {192, 0, 0}},
    [FORMAT_BC4_SIGNED] = {.bytes = {96}, .color = {193, 0, 0}},
    [FORMAT_BC5] = {.bytes = {192, [8] = 64}, .color = {192, 64, 0}},
    [FORMAT_BC5_SIGNED] = {.bytes = {96, [8] = 32}, .color = {193, 64, 0}},
    // The mode with two plain endpoints of 10 bits. Red is 495, or 247 with a sign.
    [FORMAT_BC6H] = {.bytes = {0xe3, 0x3d}, .color = {255, 0, 0}},
    [FORMAT_BC6H_SIGNED] = {.bytes = {0xe3, 0x1e}, .color = {253, 0, 0}},
    // Mode 6, with red and alpha of 127 and a low bit of 1.
    [FORMAT_BC7] = {.bytes = {0xc0, 0x3f, [6] = 0xfe, 0x80}, .color = {255, 1, 1}},
    [FORMAT_ETC2_RGB] = {.bytes = {0xff, 0, 0xff}, .color = {255, 2, 255}},
    [FORMAT_ETC2_RGB_A1] = {.bytes = {0xf8, 0, 0xf8, 0x02}, .color = {255, 2, 255}},
    [FORMAT_ETC2_RGBA] = {.bytes = {255, [8] = 0xff, 0, 0xff}, .color = {255, 2, 255}},
    [FORMAT_EAC_R] = {.bytes = {192}, .color = {191.5F, 0, 0}},
    [FORMAT_EAC_R_SIGNED] = {.bytes = {96}, .color = {191, 0, 0}},
    [FORMAT_EAC_RG] = {.bytes = {192, [8] = 64}, .color = {191.5F, 64, 0}},
    [FORMAT_EAC_RG_SIGNED] = {.bytes = {96, [8] = 32}, .color = {191, 63, 0}},
};

// All else is zeros.
typedef struct Spot {
    PixelFormat format;
    uint32_t level, face;
} Spot;

enum { SIDE = 8, LEVELS = 4, LAST_LEVEL = LEVELS - 1 };

static const void *fill_spot(const void *context, uint32_t level, uint32_t face) {
    static const KnownBlock zeros;
    const Spot *spot = context;
    return level == spot->level && face == spot->face ? KNOWN[spot->format].bytes : zeros.bytes;
}

static const Texture *spot_texture(Rig *rig, Spot spot, uint32_t faces) {
    const Image image = {.width = SIDE,
                         .height = SIDE,
                         .levels = LEVELS,
                         .faces = faces,
                         .format = spot.format,
                         .color_space = COLOR_SPACE_LINEAR};
    return rig_texture(rig, image, fill_spot, &spot);
}

// The last level is smaller than a block. Blended, the texture shares an array with one that lies
// out of sight and is black there.
static bool probe_flat(Programs *programs, PixelFormat format, Blend blend, Error *error) {
    g_auto(Rig) rig = rig_create(programs, error);
    rig.size.format = TARGET_FLOATS;
    for (uint32_t level = LAST_LEVEL - 1; level <= LAST_LEVEL; level++) {
        const Texture *texture = spot_texture(&rig, (Spot){.format = format, .level = level}, 1);
        if (!texture) {
            return false;
        }
        Material *material = rig_material(&rig, (Color){255, 255, 255, 255}, texture);
        material->blend = blend;
        material->tiling[0] = material->tiling[1] = 100;
        rig_quad(&rig, level == LAST_LEVEL ? 0 : 100);
    }
    const float *color = KNOWN[format].color;
    return rig_shows(&rig, color[0], color[1], color[2]);
}

// Pixel i of the frame looks at face i, and only one face is bright.
static bool probe_face(Programs *programs, PixelFormat format, uint32_t bright, Error *error) {
    static const vec3 directions[CUBE_FACES] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                                {0, -1, 0}, {0, 0, -1}, {0, 0, 1}};
    g_auto(Rig) rig = rig_create(programs, error);
    rig.size.format = TARGET_FLOATS;
    rig.sky = spot_texture(&rig, (Spot){.format = format, .face = bright}, CUBE_FACES);
    bool ok = rig.sky != NULL;
    for (int32_t face = 0; ok && face < CUBE_FACES; face++) {
        rig.frame.camera = (Camera){.fov = 10};
        glm_vec3_copy((float *)directions[face], rig.frame.camera.target);
        rig.frame.region = (Rect){.x = face, .width = 1, .height = 1};
        ok = rig_draw(&rig);
    }
    ok = ok && rig_read(&rig);
    for (uint32_t face = 0; ok && face < CUBE_FACES; face++) {
        const float red = ((const float *)rig.picture.data[0])[4 * face];
        if ((red > 0.5F) != (face == bright)) {
            return FAIL(error, "face %u has a red of %.2f when face %u is the bright one", face,
                        red, bright);
        }
    }
    return ok;
}

bool probe_format(Programs *programs, PixelFormat format, Error *error) {
    if (!probe_flat(programs, format, BLEND_OPAQUE, error)) {
        return false;
    }
    if (!probe_flat(programs, format, BLEND_ADDITIVE, error)) {
        return FAIL_IN(error, "blended");
    }
    for (uint32_t face = 0; face < CUBE_FACES; face++) {
        if (!probe_face(programs, format, face, error)) {
            return FAIL_IN(error, "as a cube map");
        }
    }
    return true;
}

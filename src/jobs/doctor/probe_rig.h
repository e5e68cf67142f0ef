// A tiny scene, drawn as any other is, whose pixels can be worked out by hand.
#pragma once

#include "render/frame.h"

enum { RIG_SIDE = 16, RIG_MIDDLE = RIG_SIDE / 2, RIG_MATERIALS = 8 };

// The camera is at z = 1 and sees x and y from -1 to 1 where z is 0. The background is black.
// Change any field before the first draw.
typedef struct Rig {
    Scene *scene;
    MaterialTextures textures[RIG_MATERIALS];
    const Texture *sky;
    SkyLight *sky_light; // the rig frees it
    Frame frame;
    TargetDesc size;
    Culling culling;

    Programs *programs;
    Error *error; // where every function here puts the reason for a failure
    GPtrArray *owned_textures;
    World *world;
    Target *target;
    FrameStats stats;
    Image picture;
} Rig;

Rig rig_create(Programs *programs, Error *error);
void rig_clear(Rig *rig);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rig, rig_clear)

// Allocates the image that is described, and fills each of its blocks or texels with a copy of
// what `fill` points to for that level and face. NULL on failure. The rig keeps the texture.
typedef const void *RigFill(const void *context, uint32_t level, uint32_t face);
const Texture *rig_texture(Rig *rig, Image description, RigFill *fill, const void *context);
// Of one sRGB colour.
const Texture *rig_plain_texture(Rig *rig, Color color);

// An opaque material, numbered in the order of the calls. The pointers that these two return are
// good until the next such call.
Material *rig_material(Rig *rig, Color color, const Texture *texture);
// A quad of the latest material, as large as the frame at its distance.
Object *rig_quad(Rig *rig, float z);

bool rig_draw(Rig *rig);
// Reads the target into `picture`.
bool rig_read(Rig *rig);
// The red, green and blue there, within 2 of 255.
bool rig_expect(const Rig *rig, uint32_t x, uint32_t y, float red, float green, float blue);
// Draws, reads, and expects this in the middle.
bool rig_shows(Rig *rig, float red, float green, float blue);

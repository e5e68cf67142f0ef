// A request, loaded and ready to draw. stage/load.h makes one.
#pragma once

#include "stage/content.h"
#include "stage/model_shares.h"

// One of the settings that are compared, or the only one.
typedef struct Variant {
    Scene *scene;
    MaterialTextures *textures; // one for each material
    Sky sky;
    Asset *sky_asset; // NULL for none
    World *world;
    // The first material with a texture: the one that the flat views and the panel show.
    uint32_t material;
    const Asset *asset; // NULL if no material has one
    // The open one, which is checked and exported: the request's `inspected`, or else the first.
    // In a flat view, `asset` is its own.
    const char *image;
    Plate *plate; // of that image, in the image view
    Sampler sampler;
    // Of all the textures that were encoded, where formats are compared; else 0.
    uint64_t encoded_bytes;
    Deviation encoding_error;
} Variant;

typedef struct Stage {
    Request request;
    Content *content;
    ModelShares shares;
    Variant variants[MAX_VARIANTS]; // request.variant_count of them
    GHashTable *assets;             // recipe_key to Asset
    bool checkerboard;              // an image view in which an image has alpha
    bool moves;                     // its objects do
    bool scrolls;                   // a material does
    bool has_drafts;
    GPtrArray *players; // those of the assets
} Stage;

// With no content yet.
Stage *stage_create(const Request *request);

// The bytes of one of its images, if they are in no file of their own; else NULL.
GBytes *stage_embedded(const Stage *stage, const char *image);
// The first variant's open image; NULL if it has none, or many stand side by side.
const char *stage_open_image(const Stage *stage);

// On the thread that draws. Does nothing to NULL.
void stage_destroy(Stage *stage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_destroy)

// From its scene, textures and sky.
bool variant_create_world(Variant *variant, Culling culling, Programs *programs, Error *error);
// For stage/load.c: the last step, once the textures are bound.
bool stage_create_worlds(Stage *stage, Programs *programs, Error *error);

// Brings each animated texture to that scene time. Sets `changed` if any of them did change.
bool stage_play(const Stage *stage, double time, Pace pace, bool *changed, Error *error);

// Moves the camera, along its line of sight, until every object is in sight.
void stage_frame_all(const Stage *stage, float aspect, Camera *camera);
// The first frame as requested, at time 0, in a target of that width over height.
Frame stage_frame(const Stage *stage, float aspect);

// Draws the first variant into a new sRGB RGB8 image (linear RGBA32F if `size.floats`).
bool stage_render(const Stage *stage, const Frame *frame, TargetDesc size, Image *image,
                  Error *error);

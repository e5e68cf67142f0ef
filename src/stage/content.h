// The scene that a subject stands for, before any override. It is kept from one load to the next
// while its files stay the same, so changing a setting reads no model again and loses no stroke.
#pragma once

#include "material/texture_set.h"
#include "os/file.h"
#include "os/trail.h"
#include "stage/request.h"
#include "terrain/load.h"

typedef struct Content {
    Subject subject; // holds a reference to the files
    Scene *scene;
    const char *path; // of the scene or model file; NULL for a generated scene
    // Interned: the good images of the subject's files, shown or not; or the lead of each set.
    GPtrArray *images;
    TextureSets sets;     // if the subject is materials
    uint32_t set_sharers; // of the memory budget, for each map of a set; else 0
    bool is_image_view;
    uint32_t picture_count; // the materials that show those images, here or on the demo's cubes
    bool is_preview;        // see content_preview
    GPtrArray *listed;      // interned: the images, bad ones too
    GHashTable *good;       // those of them that have not been skipped
    Trail *trail;           // what the scene was made from, and the names of its textures
    GPtrArray *problems;    // a line for each file or folder that is left out
    // On a terrain. Painting changes the maps and the textures in step.
    TerrainMaps *terrain;
    Texture *splats[TERRAIN_MAX_SPLATS];
} Content;

Content *content_create(const Subject *subject);
Content *content_ref(Content *content);
// The last reference to an uploaded content must go on the thread that draws.
void content_unref(Content *content);

// Makes the scene, on any thread. Even after a failure, `trail` says what to watch.
bool content_read(Content *content, const Listener *listener, Error *error);
// Leaves a bad image out of the next content_read. False unless it is a picture, or of a set.
bool content_skip_image(Content *content, Source image, const char *why);
// Makes the splat textures, unless they exist.
bool content_upload(Content *content, const Listener *listener, Error *error);

// Whether the material is an exhibit: any of an image view's, a mesh's own among them,
// or a picture on the demo's cubes. Those share the memory budget.
static inline bool content_exhibits(const Content *content, const Material *material) {
    return content->is_image_view || material->is_picture;
}

// A copy for a stage that shows while the load goes on, which may read this one again.
Content *content_preview(const Content *content);

// The subject's `only`, unless that image has turned bad or gone, and all the others are shown.
const char *content_only_image(const Content *content);

// The set that is shown alone, or NULL.
const TextureSet *content_only_set(const Content *content);

// Fails if writing `output` would replace a file that the content read, or that it names.
bool content_spared_by(const Content *content, const char *output, Error *error);

// Whether it is images and folders, and not one scene or model, an example or the plain demo.
bool subject_lists_files(const Subject *subject);

// Whether reading `subject` now would give the same.
bool content_is_current(const Content *content, const Subject *subject);
bool subject_equal(const Subject *a, const Subject *b);

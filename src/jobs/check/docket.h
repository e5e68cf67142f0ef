// The dossiers of some images, as `mipwalk check` would draw them up, for checking one at a time.
#pragma once

#include "jobs/check/roster.h"
#include "scene/scene.h"

typedef struct Docket {
    Roster roster;
    Policy no_options;
    GPtrArray *no_globs;
    GHashTable *model_images; // which the dossiers borrow; or NULL
    Error error;              // if `roster.configs.failed`
} Docket;

// Takes interned paths. Unless `scene` is NULL, it was read from `scene_path`, and its images join
// them with their uses. On any thread.
Docket *docket_create(const GPtrArray *images, const Scene *scene, const char *scene_path);
void docket_destroy(Docket *docket);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Docket, docket_destroy)

// NULL for an image that its configuration leaves out.
const Dossier *docket_find(const Docket *docket, const char *image);

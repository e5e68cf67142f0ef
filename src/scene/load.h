// Scene files, and models shown alone. Errors name the file and the place in it. Safe off the main
// thread.
#pragma once

#include "scene/scene.h"

// Reads models too, but no images. A terrain gets its material here, and its chunks from terrain/.
Scene *scene_load(const char *path, const Listener *listener, Error *error);
// The same, noting in `trail` each file that is read, named or looked for.
Scene *scene_load_noting(const char *path, Trail *trail, const Listener *listener, Error *error);
// As scene_load, for the text of a scene file. `path` names it in errors and anchors its paths.
Scene *scene_parse(const char *text, size_t size, const char *path, const Listener *listener,
                   Error *error);

// The top level of a scene file. load.h is the way in.
#pragma once

#include "scene/scene.h"

// `text` has a zero byte after its `size`, and is changed in place. Errors don't name the file.
bool read_scene(Scene *scene, char *text, size_t size, const char *folder, const Listener *listener,
                Error *error);

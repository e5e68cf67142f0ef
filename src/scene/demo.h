// The scene that is shown when nothing is asked for.
#pragma once

#include "scene/scene.h"

// Exactly `count` objects, or the demo's own number for 0. Its materials don't grow with the count.
Scene *scene_demo(uint32_t count, Trail *trail, const Listener *listener, Error *error);

// The boxes round a scene's objects.
#pragma once

#include "scene/scene.h"

// Holds every object, moving ones all along their way. A unit box if there are none.
void scene_bounds(const Scene *scene, vec3 low, vec3 high);
// The same without the backdrops, and what they hide beneath them.
void scene_subject_bounds(const Scene *scene, vec3 low, vec3 high);

// Whether the object is a level sheet, such as a floor or a lake, that dwarfs what stands on it.
// Telling that takes a look at every object, so `known_size` keeps the answer: 0 for a new scene.
bool scene_is_backdrop(const Scene *scene, uint32_t index, float *known_size);

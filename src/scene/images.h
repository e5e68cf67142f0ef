// The images that a scene names.
#pragma once

#include "scene/scene.h"

// Interned, each once: those of the materials in their order, of the terrain, those that a model
// names and nothing draws, and the sky's. The caller unrefs the array.
GPtrArray *scene_images(const Scene *scene);

// For people: the file's name, or for one inside a model, its number and its first use. Free it
// with g_free.
char *scene_image_name(const Scene *scene, const char *image);

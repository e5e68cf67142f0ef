// Thumbnails of models and texture sets. They are drawn on the CPU, with base colours under one
// light, since loading each into the renderer would hold the window up.
#pragma once

#include "material/material.h"

// As the functions of thumbnail.h.
bool sketch_model(const char *path, uint32_t side, Image *thumbnail, Error *error);
// The image on a ball; with NULL, a grey one.
bool sketch_ball(const char *base_color, uint32_t side, Image *thumbnail, Error *error);

// Sensible rules for a terrain that has none, from its layers' names and order and its own shape.
#pragma once

#include "terrain/rules.h"

// The ranges fit the ground: rock takes the steepest part of it, however gentle that is.
Rules rules_guess(const Terrain *terrain, const Ground *ground);

// Whether its name tells of paving or a road, whose pattern detiling would break.
bool layer_is_built(const TerrainLayer *layer);

// What a user should hear about the materials of a stage whose textures are bound.
#pragma once

#include "stage/stage.h"

// Keys that have been set, and change nothing.
void warn_of_idle_keys(const Stage *stage, const Listener *listener);
// Those of the request's options that a terrain does not heed. warn_of_idle_keys includes them.
void warn_of_idle_terrain_options(const Request *request, const Listener *listener);
// Border colours that a texture's format changes.
void warn_of_changed_borders(const Stage *stage, const Listener *listener);

// "42.7 KiB" and "36.1 dB" for a variant whose textures were encoded, or else NULL. Free them with
// g_strfreev.
char **encoding_figures(const Variant *variant);
void report_encodings(const Stage *stage, const Listener *listener);

// Which file of each texture set went to which slot, and which to none.
void report_sets(const Stage *stage, const Listener *listener);

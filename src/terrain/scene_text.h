// A terrain as the text of a scene file, laid out a layer to a line, since people go on to edit it.
#pragma once

#include "scene/terrain.h"

// For the file `path`, to whose folder the images' paths are made relative. `members` are more of
// the scene's own, as lines of JSON that each end in a comma. `material` names the terrain's among
// them, or is NULL. Free the text with g_free.
char *terrain_scene_text(const Terrain *terrain, const char *path, const char *members,
                         const char *material, Error *error);

// A text in quotes, as JSON has it.
void append_quoted(GString *text, const char *unquoted);

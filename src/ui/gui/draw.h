// Draws what Dear ImGui has laid out, through gpu/.
#pragma once

#include "gpu/program.h"
#include "gpu/target.h"

typedef struct GuiDrawer GuiDrawer;

// The programs must outlive it.
GuiDrawer *gui_drawer_create(Programs *programs, Error *error);
void gui_drawer_destroy(GuiDrawer *drawer);

// Takes the triangles of the frame that has just ended. Returns whether they differ from those that
// were last drawn.
bool gui_drawer_take(GuiDrawer *drawer, const Texture *atlas, uint32_t width, uint32_t height);
bool gui_drawer_draw(GuiDrawer *drawer, const Target *target, Error *error);

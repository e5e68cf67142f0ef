// The window's tools. Each function asks all of them in turn, as tool.h describes.
#pragma once

#include "viewer/tool.h"

enum { MOST_TOOLS = 4 };

// Fill in the host, and zero the rest.
typedef struct Tools {
    ToolHost host;
    void *selves[MOST_TOOLS];
} Tools;

bool tools_start(Tools *tools, const ViewPlan *plan, Error *error);
void tools_clear(Tools *tools);

bool tools_let_go(Tools *tools, const Stage *next);
// Also makes `next` the host's stage.
void tools_move_to(Tools *tools, const Stage *next, bool files_changed);

// These do nothing until there is a stage.
void tools_update(Tools *tools);
bool tools_take_key(Tools *tools, const Event *event);
PointerUse tools_take_pointer(Tools *tools, const Event *event);
const Stage *tools_stage_to_draw(Tools *tools);
void tools_draw(const Tools *tools, Overlay *overlay, Box frame);
void tools_lay_out(Tools *tools, Gui *gui, ToolPlace place);

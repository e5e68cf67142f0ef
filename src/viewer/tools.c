#include "viewer/tools.h"

#include "viewer/fix/fix.h"
#include "viewer/inspect/inspect.h"
#include "viewer/paint/paint.h"

static const Tool *const TOOLS[] = {&PAINT_TOOL, &INSPECT_TOOL, &FIX_TOOL};
enum { TOOL_COUNT = G_N_ELEMENTS(TOOLS) };
_Static_assert((int)TOOL_COUNT <= MOST_TOOLS, "each tool needs a place in Tools");

bool tools_start(Tools *tools, const ViewPlan *plan, Error *error) {
    for (size_t i = 0; i < TOOL_COUNT; i++) {
        tools->selves[i] = TOOLS[i]->create(&tools->host, plan, error);
        if (!tools->selves[i]) {
            return false;
        }
    }
    return true;
}

void tools_clear(Tools *tools) {
    for (size_t i = 0; i < TOOL_COUNT; i++) {
        g_clear_pointer(&tools->selves[i], TOOLS[i]->destroy);
    }
}

bool tools_let_go(Tools *tools, const Stage *next) {
    for (size_t i = 0; i < TOOL_COUNT; i++) {
        if (TOOLS[i]->lets_go && !TOOLS[i]->lets_go(tools->selves[i], next)) {
            return false;
        }
    }
    return true;
}

void tools_move_to(Tools *tools, const Stage *next, bool files_changed) {
    for (size_t i = 0; i < TOOL_COUNT; i++) {
        TOOLS[i]->move_to(tools->selves[i], next, files_changed);
    }
    tools->host.stage = next;
}

void tools_update(Tools *tools) {
    for (size_t i = 0; tools->host.stage && i < TOOL_COUNT; i++) {
        TOOLS[i]->update(tools->selves[i]);
    }
}

bool tools_take_key(Tools *tools, const Event *event) {
    for (size_t i = 0; tools->host.stage && i < TOOL_COUNT; i++) {
        if (TOOLS[i]->takes_key(tools->selves[i], event)) {
            return true;
        }
    }
    return false;
}

PointerUse tools_take_pointer(Tools *tools, const Event *event) {
    PointerUse most = POINTER_IGNORED;
    for (size_t i = 0; tools->host.stage && most != POINTER_TAKEN && i < TOOL_COUNT; i++) {
        const PointerUse use = TOOLS[i]->takes_pointer
                                   ? TOOLS[i]->takes_pointer(tools->selves[i], event)
                                   : POINTER_IGNORED;
        most = MAX(most, use);
    }
    return most;
}

const Stage *tools_stage_to_draw(Tools *tools) {
    const Stage *stage = tools->host.stage;
    for (size_t i = 0; stage && i < TOOL_COUNT; i++) {
        stage = TOOLS[i]->stage_to_draw ? TOOLS[i]->stage_to_draw(tools->selves[i], stage) : stage;
    }
    return stage;
}

void tools_draw(const Tools *tools, Overlay *overlay, Box frame) {
    for (size_t i = 0; tools->host.stage && i < TOOL_COUNT; i++) {
        TOOLS[i]->draw(tools->selves[i], overlay, frame);
    }
}

void tools_lay_out(Tools *tools, Gui *gui, ToolPlace place) {
    for (size_t i = 0; tools->host.stage && i < TOOL_COUNT; i++) {
        TOOLS[i]->lay_out(tools->selves[i], gui, place);
    }
}

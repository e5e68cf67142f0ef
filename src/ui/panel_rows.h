// What the panel's first tab lists: a row for each value of a plan that the user can set.
#pragma once

#include "stage/plan.h"
#include "stage/stage.h"
#include "ui/keys.h"
#include "ui/setting_rows.h"

typedef struct PanelRow {
    Action action;          // one of the ACTION_STEP_s
    const Setting *setting; // for ACTION_STEP_SETTING and ACTION_STEP_MAP
    SlotKind slot;          // for ACTION_STEP_MAP
    RowTask task;
    const char *label, *hint;
    // What its key goes through; also the list that it offers, if it has no range.
    const char *const *steps;
    Slide range;
    char value[256];
    bool changed; // from the default, or from what the scene says
    bool locked;  // it is being compared
    bool is_idle; // it changes nothing that is on show
} PanelRow;

typedef struct PanelRows {
    PanelRow items[REQUEST_MAX_OVERRIDES];
    uint32_t count;
} PanelRows;

// Call it when the plan or the stage has changed.
void panel_rows_update(PanelRows *rows, const ViewPlan *plan, const Stage *stage);
// The row that a key steps, or NULL.
const PanelRow *panel_rows_find(const PanelRows *rows, KeyPress press);

// Both change the plan, and return whether its request has changed and must be loaded.

// With NULL, back to the default or to what the scene says.
bool panel_row_set(const PanelRow *row, const char *value, const Stage *stage, ViewPlan *plan);
// To the next value (1) or the previous one (-1).
bool panel_row_step(const PanelRow *row, int32_t direction, const Stage *stage, ViewPlan *plan);

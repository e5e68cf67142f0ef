// What the panel lists: a row for each value of a plan that the user can step through.
#pragma once

#include "stage/plan.h"
#include "stage/stage.h"
#include "ui/keys.h"

typedef struct PanelRow {
    Action action;          // one of the ACTION_STEP_s; ACTION_NONE for a heading
    const Setting *setting; // for ACTION_STEP_SETTING and ACTION_STEP_MAP
    SlotKind slot;          // for ACTION_STEP_MAP
    const char *label, *help;
    char value[72];
    bool changed; // from the default, or from what the scene says
    bool locked;  // a heading, or a setting that is being compared
} PanelRow;

typedef struct PanelRows {
    PanelRow items[REQUEST_MAX_OVERRIDES];
    uint32_t count;
} PanelRows;

// Call it when the plan or the stage has changed.
void panel_rows_update(PanelRows *rows, const ViewPlan *plan, const Stage *stage);
// The row that a key steps, or NULL.
const PanelRow *panel_rows_find(const PanelRows *rows, KeyPress press);

// Sets the row's next value (1), its previous one (-1) or its first (0) in the plan. Returns
// whether that changed the plan's request, which must then be loaded.
bool panel_row_step(const PanelRow *row, int32_t direction, const Stage *stage, ViewPlan *plan);

// The list of settings at the window's top right. It shows a plan, and steps its values.
#pragma once

#include "platform/window.h"
#include "stage/plan.h"
#include "ui/canvas.h"

typedef enum RowKind {
    ROW_VIEW,
    ROW_SHAPE,
    ROW_MSAA,
    ROW_EXPOSURE,
    ROW_HEADING,
    ROW_SETTING
} RowKind;

typedef struct PanelRow {
    RowKind kind;
    const Setting *setting;
    const char *label, *help;
    char key; // 0 for none
    char value[48];
    bool changed; // from the default, or from what the scene says
    bool locked;  // a heading, or a setting that is being compared
} PanelRow;

// Zeroed at first.
typedef struct Panel {
    bool open;
    PanelRow rows[ROW_SETTING + REQUEST_MAX_OVERRIDES];
    uint32_t row_count;
    uint32_t first_shown; // in a window too low for all
} Panel;

// Call it when the plan or the stage has changed.
void panel_update(Panel *panel, const ViewPlan *plan, const Stage *stage);

// `frame` is the window and (x, y) the cursor, in the overlay's units.
void panel_draw(const Panel *panel, Overlay *overlay, Box frame, float x, float y);
Box panel_box(const Panel *panel, Box frame);
// The title, which a click opens or closes.
Box panel_title_box(const Panel *panel, Box frame);
// NULL on the title, and outside.
const PanelRow *panel_row_at(const Panel *panel, Box frame, float x, float y);
const PanelRow *panel_row_for_key(const Panel *panel, int32_t key);
void panel_scroll(Panel *panel, Box frame, int32_t rows);

// Sets the row's next value (1), its previous one (-1) or its first (0) in the plan. Returns
// whether that changed the plan's request, which must then be loaded.
bool panel_step(const PanelRow *row, int32_t direction, const Stage *stage, ViewPlan *plan);

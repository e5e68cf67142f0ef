#include "viewer/browse/input.h"

#include "ui/keys.h"

#define ROWS_A_NOTCH 0.6F

static void open_tile(Browser *browser, const CatalogTile *tile) {
    if (tile && tile->failure) {
        messages_notice(browser->messages, "%s", tile->failure);
    } else {
        browser->opened = tile;
    }
}

static void move_choice(Browser *browser, KeyPress press) {
    TileShelf *shelf = browser_shelf(browser);
    const int64_t row = grid_columns(&shelf->grid, browser->frame), all = shelf->grid.tiles->len;
    const int64_t page =
        row * (int64_t)fmaxf(browser->frame.height / grid_row_height(&shelf->grid), 1);
    // In the order of their keys.
    const int64_t steps[] = {-1, 1, -row, row}, leaps[] = {-page, page, -all, all};
    const int64_t from = shelf_chosen_index(shelf);
    const int64_t to = from + (press.action == ACTION_LEAP ? leaps : steps)[press.index];
    const bool leaves_grid =
        press.action == ACTION_MOVE_CHOICE && (to < 0 || to / row > (all - 1) / row);
    shelf_choose(shelf, leaves_grid ? from : to, browser->frame);
    shelf->grid.pointed = NULL;
}

bool browser_take_key(Browser *browser, const Event *event) {
    const KeyPress press = keys_find(SCOPE_GRID, event);
    const bool edits_text = event->key == KEY_LEFT || event->key == KEY_RIGHT ||
                            event->key == KEY_HOME || event->key == KEY_END ||
                            event->key == KEY_BACKSPACE;
    const TileGrid *grid = &browser_shelf(browser)->grid;
    if (browser->has_filter && edits_text) {
        return false;
    }
    if (press.action == ACTION_BACK_TO_FOLDER && browser->files) {
        browser_show(browser, SHELF_FOLDERS);
    } else if (press.action == ACTION_OPEN) {
        // Whoever types faster than the folder is listed still gets the first match.
        browser->opens_first = !grid->catalog;
        open_tile(browser, grid->chosen);
    } else if ((press.action == ACTION_MOVE_CHOICE || press.action == ACTION_LEAP) &&
               grid->catalog) {
        move_choice(browser, press);
    } else {
        return false;
    }
    browser->needs_frame = true;
    return true;
}

void browser_take_pointer(Browser *browser, const Event *event) {
    TileShelf *shelf = browser_shelf(browser);
    TileGrid *grid = &shelf->grid;
    if (!grid->catalog) {
        return;
    }
    if (event->kind == EVENT_WHEEL) {
        shelf_scroll_to(shelf, grid->scroll - event->dy * ROWS_A_NOTCH * grid_row_height(grid),
                        browser->frame);
    }
    const CatalogTile *pointed = event->kind == EVENT_LEAVE
                                     ? NULL
                                     : grid_tile_at(grid, browser->frame, event->x / browser->scale,
                                                    event->y / browser->scale);
    browser->needs_frame |= pointed != grid->pointed || event->kind != EVENT_MOVE;
    grid->pointed = pointed;
    if (event->kind == EVENT_BUTTON_DOWN && pointed) {
        grid->chosen = browser->pressed = pointed;
    } else if (event->kind == EVENT_BUTTON_UP) {
        if (event->button == BUTTON_LEFT && pointed == browser->pressed) {
            open_tile(browser, pointed);
        }
        browser->pressed = NULL;
    }
}

#include "viewer/browse/bars.h"

#include "ui/gui/widgets.h"
#include "ui/keys.h"
#include "ui/theme.h"

#define LIST_WIDTH 118.0F
#define SLIDER_WIDTH 96.0F

static bool add_filter(Browser *browser, Gui *gui, float width) {
    Sifting *sifting = &browser_shelf(browser)->sifting;
    char placeholder[sizeof(KeyLabel) + 32];
    g_snprintf(placeholder, sizeof placeholder, "Find by name  (%s)",
               keys_label(ACTION_FILTER, 0).text);
    bool is_changed = gui_input(gui, "filter", width, placeholder, sifting->filter,
                                sizeof sifting->filter, browser->wants_filter);
    gui_hint(gui, "Shows the files that have each of these words in their names or folders", NULL);
    browser->wants_filter = false;
    browser->has_filter = imgui_is_active();
    gui_same_line();
    if (gui_button(gui, (GuiButton){"×", "Clears the filter", .look = LOOK_FLAT, .width = 22,
                                    .is_disabled = !sifting->filter[0]})) {
        sifting->filter[0] = 0;
        is_changed = true;
    }
    return is_changed;
}

static bool add_lists(Sifting *sifting, Gui *gui) {
    int32_t sort = (int32_t)sifting->sort, sieve = (int32_t)sifting->sieve;
    gui_same_line();
    bool is_changed = gui_choice(gui, "sort", LIST_WIDTH, SORT_KEY_NAMES, &sort, NULL);
    gui_hint(gui, "The order: by name, or the most texels, GPU memory or findings first", NULL);
    gui_same_line();
    is_changed |= gui_choice(gui, "sieve", LIST_WIDTH, SIEVE_NAMES, &sieve, NULL);
    gui_hint(gui, "Shows only one kind, or only what has findings or cannot be read", NULL);
    sifting->sort = (SortKey)sort;
    sifting->sieve = (Sieve)sieve;
    return is_changed;
}

// In steps, since each size makes its thumbnails anew.
static void add_size(Browser *browser, Gui *gui) {
    const float step = 32;
    TileShelf *shelf = browser_shelf(browser);
    float side = shelf->grid.side;
    gui_same_line();
    const Slide slide = {3 * step, 8 * step, step, .shown = "size"};
    if (gui_slider(gui, "size", SLIDER_WIDTH, slide, &side)) {
        shelf->grid.side = glm_clamp(side, slide.least, slide.most);
        browser->needs_frame = true;
        if (shelf->grid.catalog) {
            shelf_choose(shelf, shelf_chosen_index(shelf), browser->frame);
        }
    }
    gui_hint(gui, "How large the thumbnails are", NULL);
}

static void add_scrollbar(Browser *browser, Gui *gui, Box box) {
    TileShelf *shelf = browser_shelf(browser);
    const float height = shelf->grid.catalog ? grid_height(&shelf->grid, browser->frame) : 0;
    gui_begin_area(gui, "scrollbar", box, 0, 0, THEME_GROUND);
    if (height > box.height) {
        const float grab = fmaxf(box.height * box.height / height, 28);
        const ImguiPair size = {gui_pixels(gui, box.width), gui_pixels(gui, box.height)};
        browser->needs_frame |= imgui_scrollbar("##scroll", size, gui_pixels(gui, grab),
                                                &shelf->grid.scroll, height - box.height);
    }
    gui_end();
}

void browser_lay_out(Browser *browser, Gui *gui, Box bar, Box scrollbar) {
    TileShelf *shelf = browser_shelf(browser);
    gui_begin_area(gui, "browsing", bar, THEME_MARGIN, 6, THEME_BAR);
    gui_draw_box(gui, (Box){bar.x, bar.y + bar.height - 1, bar.width, 1}, 0, THEME_RAISED);
    if (browser->current == SHELF_TEXTURES && browser->files) {
        if (gui_button(gui, (GuiButton){"‹ Folder", "Back to the files",
                                        .key = keys_label(ACTION_BACK_TO_FOLDER, 0).text})) {
            browser_show(browser, SHELF_FOLDERS);
            shelf = browser_shelf(browser);
        }
        gui_same_line();
    }
    const float room = gui_room(gui).width - 2 * LIST_WIDTH - 40;
    const bool has_slider = room > 3 * SLIDER_WIDTH;
    bool is_changed =
        add_filter(browser, gui, glm_clamp(room - (has_slider ? SLIDER_WIDTH + 6 : 0), 60, 420));
    is_changed |= add_lists(&shelf->sifting, gui);
    if (has_slider) {
        add_size(browser, gui);
    }
    gui_end();
    if (is_changed && shelf->grid.catalog) {
        shelf_sift(shelf, browser->frame);
        shelf_choose(shelf, 0, browser->frame);
        browser->needs_frame = true;
    }
    add_scrollbar(browser, gui, scrollbar);
}

static void name_rules(const Review *review, char *text, size_t size) {
    text[0] = 0;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        if (review->rules & 1U << rule) {
            g_strlcat(text, text[0] ? ", " : "", size);
            g_strlcat(text, rule_info(rule)->name, size);
        }
    }
}

void browser_lay_out_status(Browser *browser, Gui *gui) {
    const TileGrid *grid = &browser_shelf(browser)->grid;
    const CatalogTile *tile = grid->pointed ? grid->pointed : grid->chosen;
    if (!tile || tile->failure) {
        gui_line(gui, THEME_FAULT, tile ? tile->failure : "");
        return;
    }
    char facts[96], rules[400], line[1024];
    tile_describe(tile, facts, sizeof facts);
    name_rules(&tile->review, rules, sizeof rules);
    g_snprintf(line, sizeof line, "%s     %s", tile->place, facts);
    const Box room = gui_room(gui);
    const float rules_width = fminf(gui_text_width(gui, rules), room.width / 2);
    const float width = fminf(gui_text_width(gui, line), room.width - rules_width - 20);
    gui_draw_text(gui, room.x, room.y + 8, THEME_TEXT, ALIGN_LEFT, fmaxf(width, 1), line);
    gui_draw_text(gui, room.x + width + 20, room.y + 8,
                  tile->review.findings ? THEME_FAULT : THEME_DIM, ALIGN_LEFT,
                  fmaxf(rules_width, 1), rules);
}

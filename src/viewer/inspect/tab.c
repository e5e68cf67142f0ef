#include "viewer/inspect/tab.h"

#include "mip/cube.h"
#include "ui/gui/rows.h"
#include "ui/theme.h"
#include "viewer/inspect/readings.h"

#include <string.h>

static void add_channels(Inspector *inspector, Gui *gui, const Plate *plate) {
    static const char *const names[] = {"RGBA", "RGB", "R", "G", "B", "A", NULL};
    Inspection *inspection = &inspector->host->shot->inspection;
    int32_t channel = (int32_t)inspection->channel, backdrop = (int32_t)inspection->backdrop;
    const GuiRow channels = {"channel",
                             "What shows of each texel; RGB has the colour that alpha hides",
                             .key = keys_row_label(keys_row(ACTION_CHANNEL)).text};
    bool is_changed = row_segments(gui, channels, names, &channel);
    if (plate->stored.summary.alpha > ALPHA_USE_OPAQUE && channel == CHANNEL_RGBA) {
        is_changed |= row_choice(gui, (GuiRow){"backdrop", .hint = "What lies under the alpha"},
                                 BACKDROP_NAMES, &backdrop, NULL);
    }
    inspection->channel = (Channel)channel;
    inspection->backdrop = (Underlay)backdrop;
    inspector->host->needs_frame |= is_changed;
}

static void add_zoom(Inspector *inspector, Gui *gui, const Arrangement *arrangement) {
    const KeyLabel fit = keys_label(ACTION_FRAME_SUBJECT, 0),
                   actual = keys_label(ACTION_ACTUAL_SIZE, 0);
    const GuiButton buttons[] = {
        {"Fit", "The whole image", fit.text,
         .look = inspector->host->shot->flat.zoom == 0 ? LOOK_CHOSEN : LOOK_FIELD},
        {"1:1", "One texel a pixel", actual.text,
         .look = fabs(arrangement->scale - 1) < 1e-6 ? LOOK_CHOSEN : LOOK_FIELD},
        {"Texels", .hint = "Close enough to read each texel's numbers"},
        {"Grid", "The lines and numbers over large texels",
         .look = inspector->hides_grid ? LOOK_FIELD : LOOK_CHOSEN}};
    switch (row_buttons(gui, buttons, G_N_ELEMENTS(buttons))) {
    case 0: inspector->host->shot->flat = (FlatCamera){0}; break;
    case 1: inspector_zoom_to(inspector, 1); break;
    case 2: inspector_zoom_to(inspector, round(80.0 * gui->size.scale)); break;
    case 3: inspector->hides_grid = !inspector->hides_grid; break;
    default: return;
    }
    inspector->host->needs_frame = true;
}

static bool add_index(Gui *gui, GuiRow row, uint32_t count, const char *shown, uint32_t *index) {
    float value = (float)*index;
    if (count < 2 ||
        !row_slider(gui, row, (Slide){.most = (float)count - 1, .step = 1, .shown = shown},
                    &value)) {
        return false;
    }
    *index = (uint32_t)glm_clamp(value, 0, (float)count - 1);
    return true;
}

static void add_unfolding(Inspector *inspector, Gui *gui, const Arrangement *arrangement) {
    static const char *const all[] = {"one at a time", "all levels", "all faces", "all layers"};
    const uint32_t counts[] = {2, arrangement->image->levels, arrangement->image->faces,
                               arrangement->image->layers};
    const char *names[G_N_ELEMENTS(all) + 1] = {0};
    Unfold unfolds[G_N_ELEMENTS(all)] = {0};
    int32_t count = 0, index = 0;
    for (Unfold unfold = 0; unfold < G_N_ELEMENTS(all); unfold++) {
        index = unfold == arrangement->unfold ? count : index;
        if (counts[unfold] > 1) {
            unfolds[count] = unfold;
            names[count++] = all[unfold];
        }
    }
    const GuiRow row = {"unfold", "Side by side, and a cube map as a cross",
                        .key = keys_label(ACTION_UNFOLD, 0).text};
    if (count > 1 && row_choice(gui, row, names, &index, NULL)) {
        inspector->host->shot->inspection.unfold = unfolds[index];
        inspector->host->shot->flat = (FlatCamera){0};
        inspector->host->needs_frame = true;
    }
}

static void add_surfaces(Inspector *inspector, Gui *gui, const Arrangement *arrangement) {
    const Image *image = arrangement->image;
    const KeyLabel levels = keys_row_label(keys_row(ACTION_STEP_LEVEL)),
                   others = keys_row_label(keys_row(ACTION_STEP_SURFACE));
    ImagePart surface = arrangement->surface;
    char level[48];
    g_snprintf(level, sizeof level, "%u:  %u×%u", surface.level,
               level_extent(image->width, surface.level),
               level_extent(image->height, surface.level));
    bool is_changed =
        add_index(gui, (GuiRow){"level", "The mip level", .key = levels.text},
                  arrangement->unfold == UNFOLD_LEVELS ? 1 : image->levels, level, &surface.level);
    is_changed |= add_index(gui, (GuiRow){"face", "Of the cube map", .key = others.text},
                            arrangement->unfold == UNFOLD_FACES ? 1 : image->faces,
                            CUBE_FACE_NAMES[surface.face], &surface.face);
    is_changed |= add_index(
        gui,
        (GuiRow){image->volume ? "slice" : "layer", "Of the array or the volume",
                 .key = others.text},
        arrangement->unfold == UNFOLD_LAYERS ? 1 : image_layer_count(image, surface.level), NULL,
        &surface.layer);
    if (is_changed) {
        inspector_show_surface(inspector, surface);
    }
    add_unfolding(inspector, gui, arrangement);
}

static void add_pairing(Inspector *inspector, Gui *gui, const Plate *other) {
    static const char *const names[] = {"Wipe", "First", "Second", "Difference", NULL};
    static const char *const plain_names[] = {"This", "Other", "Difference", NULL};
    const bool has_wipe = inspector->host->stage->request.variant_count > 1;
    const char *slash = strrchr(other->name, '/');
    char keys[2 * sizeof(KeyLabel) + 8];
    g_snprintf(keys, sizeof keys, "%s, %s", keys_label(ACTION_FLIP, 0).text,
               keys_label(ACTION_DIFFERENCE, 0).text);
    row_heading(gui, has_wipe ? "COMPARE" : "AGAINST THE FILE BEFORE");
    // With no wipe, the first is the usual.
    int32_t index =
        has_wipe ? (int32_t)inspector->pairing : MAX((int32_t)inspector->pairing - 1, 0);
    if (row_segments(gui,
                     (GuiRow){"pairing",
                              "Flips between the two at one spot, or shows how they differ",
                              .key = keys},
                     has_wipe ? names : plain_names, &index)) {
        inspector_pair(inspector, (Pairing)(index + (!has_wipe && index > 0)));
    }
    if (!has_wipe) {
        row_switch(gui,
                   (GuiRow){"keep", .hint = "Keeps this one as the other, while more are opened"},
                   &inspector->keeps_previous, slash ? slash + 1 : other->name);
    }
    float *stops = &inspector->host->shot->apart_stops, gain = exp2f(*stops);
    if (inspector->pairing == PAIRING_DIFFERENCE &&
        row_slider(gui,
                   (GuiRow){"gain", .hint = "Multiplies the difference, so that a small one shows"},
                   (Slide){1, 256, 1, .is_logarithmic = true}, &gain)) {
        *stops = log2f(glm_clamp(gain, 1, 65536));
        inspector->host->needs_frame = true;
    }
}

void inspector_lay_out(void *self, Gui *gui, ToolPlace place) {
    Inspector *inspector = self;
    if (!inspector_is_on(inspector)) {
        return;
    }
    if (place == PLACE_STATUS) {
        readings_add_status(inspector, gui);
    } else if (place == PLACE_VIEW_TAB) {
        const ToolHost *host = inspector->host;
        const Arrangement arrangement = inspector_arrangement(inspector, 0);
        const Plate *shown = shot_plate(host->shot, host->stage, 0);
        const Plate *file = shown->is_difference ? host->stage->variants[0].plate : shown;
        gui_space(gui, 0);
        add_channels(inspector, gui, file);
        add_zoom(inspector, gui, &arrangement);
        add_surfaces(inspector, gui, &arrangement);
        if (inspector_other(inspector)) {
            add_pairing(inspector, gui, inspector_other(inspector));
        }
        readings_add_histogram(inspector, gui);
        readings_add_facts(file, gui);
    }
}

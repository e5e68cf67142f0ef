#include "viewer/inspect/readings.h"

#include "base/text.h"
#include "mip/cube.h"
#include "ui/gui/rows.h"
#include "ui/theme.h"
#include "viewer/inspect/marks.h"

#include <stdio.h>
#include <string.h>

static const char *const LETTERS[] = {"R", "G", "B", "A"};

static void G_GNUC_PRINTF(3, 4) append(char *text, size_t size, const char *format, ...) {
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, size - used, format, arguments);
    va_end(arguments);
}

static void describe_surface(const Plate *plate, ImagePart surface, char *text, size_t size) {
    const Image *image = &plate->stored.numbers;
    if (surface.level > 0) {
        append(text, size, "  ·  level %u%s", surface.level,
               surface.level >= plate->stored.own_levels ? " (built)" : "");
    }
    if (image->faces > 1) {
        append(text, size, "  ·  face %s", CUBE_FACE_NAMES[surface.face]);
    }
    if (image->layers > 1) {
        append(text, size, "  ·  %s %u", image->volume ? "slice" : "layer", surface.layer);
    }
}

// Each number has a fixed place, so that they hold still while the cursor moves. Returns their end.
static float add_value(Gui *gui, const Plate *plate, const TexelSpot *spot, float x, float y) {
    const TexelValue value = spot_value(&plate->stored, spot);
    const float step = !value.is_integer                              ? 106
                       : plate->stored.numbers.format == FORMAT_RGBA8 ? 54
                                                                      : 70;
    char text[48];
    g_snprintf(text, sizeof text, "x %d   y %d", spot->texel[0], spot->texel[1]);
    gui_draw_text(gui, x, y, THEME_TEXT, ALIGN_LEFT, 0, text);
    x += fmaxf(gui_text_width(gui, text) + 12, 116);
    for (size_t c = 0; c < 4; c++) {
        g_snprintf(text, sizeof text, "%s %s", LETTERS[c],
                   value_text(value.channels[c], value.is_integer).text);
        gui_draw_text(gui, x, y, CHANNEL_INKS[c], ALIGN_LEFT, 0, text);
        x += fmaxf(step, gui_text_width(gui, text) + 8);
    }
    return x;
}

void readings_add_status(const Inspector *inspector, Gui *gui) {
    const ToolHost *host = inspector->host;
    const bool is_inside = host->cursor[0] >= 0 && host->cursor[1] >= 0;
    const uint32_t variant = is_inside ? canvas_variant_at(host->canvas, host->stage, host->shot,
                                                           (uint32_t)host->cursor[0])
                                       : 0;
    const Plate *plate = shot_plate(host->shot, host->stage, variant);
    const Arrangement arrangement = inspector_arrangement(inspector, variant);
    const Box room = gui_room(gui);
    const float y = room.y + 8;
    TexelSpot spot = {.surface = arrangement.surface};
    const bool is_on_texel =
        is_inside && arrangement_find(&arrangement, host->cursor[0], host->cursor[1], &spot);
    char where[160] = "";
    append(where, sizeof where, "%.*f%%", arrangement.scale < 0.1 ? 1 : 0, 100 * arrangement.scale);
    describe_surface(plate, spot.surface, where, sizeof where);
    if (host->shot->stand_in && inspector->pairing != PAIRING_FIRST) {
        append(where, sizeof where, "  ·  %s",
               plate->is_difference ? "the difference" : "the other file");
    }
    const float right = room.x + room.width, where_width = gui_text_width(gui, where);
    float used = right - where_width - 16;
    if (is_on_texel) {
        used = add_value(gui, plate, &spot, room.x, y);
    } else {
        gui_draw_text(gui, room.x, y, THEME_TEXT, ALIGN_LEFT, fmaxf(used - room.x, 1), plate->name);
    }
    if (right - used > 40) {
        gui_draw_text(gui, right, y, host->shot->stand_in ? THEME_ACCENT : THEME_DIM, ALIGN_RIGHT,
                      right - used, where);
    }
    gui_space(gui, 1);
}

static bool shows_channel(Channel shown, size_t channel) {
    return shown >= CHANNEL_R ? channel == shown - CHANNEL_R : channel < 3;
}

// Pure black or white often has a spike that would flatten all the rest, so the two end bins may
// overshoot, and heights go by square roots.
static void add_bars(const Histogram *histogram, Gui *gui, Box box, Channel shown) {
    uint64_t most = 1;
    for (size_t c = 0; c < 4; c++) {
        for (size_t i = 1; shows_channel(shown, c) && i + 1 < HISTOGRAM_BINS; i++) {
            most = MAX(most, histogram->bins[c][i]);
        }
    }
    const float width = box.width / HISTOGRAM_BINS;
    for (size_t c = 0; c < 4; c++) {
        Color ink = CHANNEL_INKS[c];
        ink.a = shown >= CHANNEL_R ? 220 : 120;
        for (size_t i = 0; shows_channel(shown, c) && i < HISTOGRAM_BINS; i++) {
            const uint64_t count = histogram->bins[c][i];
            const float height =
                glm_clamp(box.height * sqrtf((float)count / (float)most), 1, box.height);
            if (count > 0) {
                gui_draw_box(
                    gui,
                    (Box){box.x + width * (float)i, box.y + box.height - height, width, height}, 0,
                    ink);
            }
        }
    }
}

// `histogram` is NULL until it has been counted.
static void add_figures(const Histogram *histogram, Gui *gui, bool has_alpha) {
    static const char *const titles[] = {"least", "mean", "most"};
    const float line = 16;
    const Box room = gui_room(gui);
    const float column = (room.width - 16) / 3;
    for (size_t i = 0; i < 3; i++) {
        const float right = room.x + 16 + column * (float)(i + 1);
        gui_draw_small_text(gui, right, room.y + line / 2, THEME_FAINT, ALIGN_RIGHT, titles[i]);
        for (size_t c = 0; c < 3U + has_alpha; c++) {
            const float y = room.y + line * ((float)c + 1.5F);
            char text[32] = "…";
            if (histogram) {
                const double figures[] = {histogram->least[c], histogram->mean[c],
                                          histogram->most[c]};
                g_ascii_formatd(text, sizeof text,
                                !histogram->is_integer ? "%.4g"
                                : i == 1               ? "%.1f"
                                                       : "%.0f",
                                figures[i]);
            }
            gui_draw_text(gui, right, y, THEME_TEXT, ALIGN_RIGHT, 0, text);
            if (i == 0) {
                gui_draw_text(gui, room.x, y, CHANNEL_INKS[c], ALIGN_LEFT, 0, LETTERS[c]);
            }
        }
    }
    gui_space(gui, line * (float)(4 + has_alpha));
}

static void add_bad_count(Gui *gui, uint64_t count, Color color, const char *what) {
    char text[96];
    g_snprintf(text, sizeof text, "● %" G_GUINT64_FORMAT " texel%s %s", count,
               count == 1 ? " has" : "s have", what);
    if (count > 0) {
        gui_line(gui, color, text);
    }
}

void readings_add_histogram(const Inspector *inspector, Gui *gui) {
    const ToolHost *host = inspector->host;
    const Plate *plate = shot_plate(host->shot, host->stage, 0);
    const Histogram *histogram = inspector->histogram;
    row_heading(gui, plate->is_difference ? "HISTOGRAM OF THE DIFFERENCE" : "HISTOGRAM");
    Box box = gui_room(gui);
    box.height = 56;
    gui_draw_box(gui, box, 0, THEME_GROUND);
    if (histogram) {
        char end[48];
        g_snprintf(end, sizeof end, "%s%.5g", histogram->is_in_stops ? "in stops, to " : "",
                   histogram->end);
        add_bars(histogram, gui, box, host->shot->inspection.channel);
        gui_draw_small_text(gui, box.x, box.y + box.height + 8, THEME_FAINT, ALIGN_LEFT,
                            value_text(histogram->is_in_stops ? 0 : histogram->start, false).text);
        gui_draw_small_text(gui, box.x + box.width, box.y + box.height + 8, THEME_FAINT,
                            ALIGN_RIGHT, end);
    }
    gui_space(gui, box.height + 12);
    add_figures(histogram, gui, plate_has_alpha(plate));
    if (histogram) {
        add_bad_count(gui, histogram->not_numbers, (Color){255, 110, 255, 255}, "a NaN");
        add_bad_count(gui, histogram->infinities, (Color){0, 255, 255, 255}, "an infinity");
    }
}

static void G_GNUC_PRINTF(3, 4) add_fact(Gui *gui, const char *label, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    row_fact(gui, label, text);
}

void readings_add_facts(const Plate *plate, Gui *gui) {
    const Summary *summary = &plate->stored.summary;
    const Image *image = &summary->image;
    const Origin *origin = &image->origin;
    g_autofree char *memory = size_text(summary->gpu_bytes), *colors = summary_colors(summary);
    row_heading(gui, "FILE");
    add_fact(gui, "size", "%u × %u", image->width, image->height);
    add_fact(gui, "format", "%s %s", origin->container, origin->format);
    add_fact(gui, "levels", image_has_own_levels(image) ? "%u" : "%u, with no mips", image->levels);
    if (image->faces > 1) {
        add_fact(gui, "faces", "%u", image->faces);
    }
    if (image->layers > 1) {
        add_fact(gui, image->volume ? "slices" : "layers", "%u", image->layers);
    }
    if (origin->frames > 1) {
        add_fact(gui, "frames", "%u; this is the first", origin->frames);
    }
    row_fact(gui, "colour space", colors);
    add_fact(gui, "alpha", "%s%s", ALPHA_USE_NAMES[summary->alpha],
             origin->premultiplied ? ", premultiplied" : "");
    row_fact(gui, "GPU memory", memory);
    const char *border = border_change(image->format, image->swizzle);
    if (border) {
        row_fact(gui, "border wrap", border);
    }
}

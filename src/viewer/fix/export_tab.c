#include "viewer/fix/export_tab.h"

#include "base/text.h"
#include "ui/gui/rows.h"
#include "ui/theme.h"
#include "viewer/fix/exporting.h"

static const struct {
    const char *label, *hint;
} FIELDS[CHOICE_COUNT] = {
    [CHOICE_TYPE] = {"type",
                     "DDS and KTX 2 hold mips and compressed blocks; the others hold one picture"},
    [CHOICE_FORMAT] =
        {"format", "bc7 suits colour on desktops, bc5 normals, bc4 one channel, and astc phones"},
    [CHOICE_EFFORT] = {"effort", "best takes longer, for a little less loss"},
    [CHOICE_USAGE] = {"usage",
                      "Only colour is sRGB; data and normals are filtered as plain numbers"},
    [CHOICE_SIZE] = {"size", "Scales it, in linear light"},
    [CHOICE_MIPS] = {"mips", "A filter builds them anew: kaiser and lanczos are sharper than box"},
    [CHOICE_COVERAGE] =
        {"keep-coverage",
         "Keeps a cut-out from thinning with distance, at this alpha cutoff; 0 is off"},
    [CHOICE_PADDING] = {"pad-edges",
                        "Gives hidden texels their neighbours' colour, so that no halo shows"},
    [CHOICE_GREEN] = {"flip-green", "Turns a DirectX normal map into an OpenGL one, and back"},
};

static bool applies(const Fixer *fixer, ChoiceField field) {
    const Recipe *recipe = &fixer->recipe;
    const bool has_mips = !container_is_picture(recipe_container(recipe));
    const bool has_opacity =
        fixer->examination.assessment.is_translucent && recipe->alpha != ALPHA_IS_DATA;
    const PixelFormat format = recipe->format ? recipe->format->format : FORMAT_RGBA8;
    switch (field) {
    case CHOICE_EFFORT:
        return format == FORMAT_BC6H || format == FORMAT_BC7 || format_is_astc(format);
    case CHOICE_MIPS: return has_mips;
    case CHOICE_COVERAGE: return has_mips && has_opacity;
    case CHOICE_PADDING: return has_opacity || recipe->pad_edges;
    case CHOICE_GREEN: return recipe->usage == USAGE_NORMAL || recipe->flip_green;
    default: return true;
    }
}

static RowEdit add_widget(Fixer *fixer, Gui *gui, ChoiceField field, int32_t *value) {
    const GuiRow row = {FIELDS[field].label, FIELDS[field].hint,
                        .is_changed = fixer->choices.is_made[field]};
    if (choice_names(field)) {
        return row_choice(gui, row, choice_names(field), value, *value < 0 ? "the cure's" : NULL);
    }
    if (field == CHOICE_COVERAGE) {
        float cutoff = (float)*value / 100;
        const RowEdit edit = row_slider(gui, row, (Slide){.most = 1, .step = 0.01F}, &cutoff);
        *value = (int32_t)lroundf(100 * glm_clamp_zo(cutoff));
        return edit;
    }
    bool is_on = *value != 0;
    const RowEdit edit = row_switch(gui, row, &is_on, NULL);
    *value = is_on;
    return edit;
}

// What is changed here is then on show too.
static void add_field(Fixer *fixer, Gui *gui, ChoiceField field) {
    int32_t value = choice_in(&fixer->recipe, field);
    const RowEdit edit = add_widget(fixer, gui, field, &value);
    if (edit == ROW_UNTOUCHED) {
        return;
    }
    if (edit == ROW_RESET) {
        fixer->choices.is_made[field] = false;
    } else {
        choices_make(&fixer->choices, &fixer->recipe, field, value);
        fixer->previews = true;
    }
    fixer->is_behind = true;
    fixer_update_recipe(fixer);
}

void export_lay_out_preview(Fixer *fixer, Gui *gui) {
    const Writing *preview = &fixer->preview;
    const bool is_ready = fixer->previews && fixer_has_preview(fixer);
    row_switch(
        gui,
        (GuiRow){"preview",
                 .hint =
                     "The result on the right of the original, both as an engine would read them"},
        &fixer->previews, fixer->previews && !is_ready ? "encoding…" : NULL);
    if (!is_ready) {
        return;
    }
    if (!preview->worked) {
        gui_paragraph(gui, THEME_FAULT, preview->error.text, 0);
        return;
    }
    g_autofree char *file = size_text(preview->file_bytes),
                    *before = size_text(fixer->examination.assessment.gpu_bytes),
                    *after = size_text(preview->gpu_bytes);
    g_autofree char *change = g_strconcat(before, " → ", after, NULL);
    row_fact(gui, "file", file);
    row_fact(gui, "GPU memory", change);
    if (preview->warnings[0]) {
        gui_paragraph(gui, THEME_ACCENT, preview->warnings, 0);
    }
}

void export_lay_out_tab(Fixer *fixer, Gui *gui) {
    if (fixer->is_behind) {
        gui_space(gui, 2);
        gui_line(gui, THEME_DIM, "Checking…");
        return;
    }
    const Finding *finding = fixer_chosen(fixer);
    row_heading(gui, finding && finding->cure ? "THE CHOSEN CURE" : "WHAT IS ON SHOW");
    const GuiRow naming = {"name", "Beside the original, unless it is a path",
                           .is_changed = fixer->choices.stem != NULL};
    const RowEdit edit = row_text(gui, naming, fixer->name, sizeof fixer->name);
    if (edit != ROW_UNTOUCHED) {
        choices_name(&fixer->choices, &fixer->recipe, edit == ROW_RESET ? "" : fixer->name);
        fixer->is_behind = true;
        fixer_update_recipe(fixer);
    }
    for (ChoiceField field = 0; field < CHOICE_COUNT; field++) {
        if (applies(fixer, field)) {
            add_field(fixer, gui, field);
        }
    }
    row_heading(gui, "RESULT");
    export_lay_out_preview(fixer, gui);
    if (fixer->command) {
        row_heading(gui, "THE SAME AS A COMMAND");
        gui_paragraph(gui, THEME_DIM, fixer->command, 0);
    }
}

void export_lay_out_footer(Fixer *fixer, Gui *gui) {
    const Writing *export = &fixer->export;
    const bool is_running = export->errand.is_running;
    const bool has_file = fixer->has_exported && !is_running && export->worked;
    const KeyLabel key = keys_label(ACTION_EXPORT, 0),
                   shifted = keys_shifted_label(ACTION_EXPORT, 0);
    char hint[sizeof gui->hint];
    g_snprintf(hint, sizeof hint, "Writes %s", fixer->is_behind ? "the file" : fixer->name);
    const GuiButton buttons[] = {{is_running ? "Exporting…" : "Export", hint, key.text,
                                  LOOK_PRIMARY, .is_disabled = is_running || fixer->is_behind},
                                 {"Copy command", "The convert command that writes the same file",
                                  shifted.text,
                                  .is_disabled = !fixer->command || fixer->is_behind}};
    const int32_t pressed = row_buttons(gui, buttons, G_N_ELEMENTS(buttons));
    if (has_file) {
        Box box;
        if (gui_list_row(gui, "result", THEME_LINE, false, &box)) {
            fixer->host->wish = WISH_OPEN;
            fixer->host->wished_file = export->recipe.output;
        }
        gui_hint(gui, "Opens the exported file, and checks it", NULL);
        gui_draw_text(gui, box.x + 4, box.y + box.height / 2, THEME_GOOD, ALIGN_LEFT, 0, "✓");
        gui_draw_text(gui, box.x + 22, box.y + box.height / 2, THEME_TEXT, ALIGN_LEFT,
                      box.width - 66, export->recipe.output);
        gui_draw_text(gui, box.x + box.width - 4, box.y + box.height / 2, THEME_ACCENT, ALIGN_RIGHT,
                      0, "open");
    }
    if (pressed >= 0) {
        (pressed == 0 ? exporting_begin : exporting_copy_command)(fixer);
    }
}

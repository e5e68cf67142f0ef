// Keeps the fixer and the stage in step, and takes its keys.
#include "viewer/fix/fix.h"

#include "scene/images.h"
#include "ui/gui/rows.h"
#include "ui/theme.h"
#include "viewer/fix/export_tab.h"
#include "viewer/fix/exporting.h"
#include "viewer/fix/findings_tab.h"
#include "viewer/fix/region.h"
#include "viewer/fix/shown_recipe.h"

#define NO_OPEN_IMAGE                                                                              \
    "No one image is open. Choose one in the grid, or step to one with the arrow keys."

static void *create(ToolHost *host, G_GNUC_UNUSED const ViewPlan *plan,
                    G_GNUC_UNUSED Error *error) {
    Fixer *fixer = g_new(Fixer, 1);
    *fixer = (Fixer){.host = host, .edition = 1, .chosen = -1, .is_behind = true};
    return fixer;
}

static void forget_images(Fixer *fixer) {
    g_clear_pointer(&fixer->images, g_ptr_array_unref);
    g_clear_pointer(&fixer->image_names, g_ptr_array_unref);
}

// A model, a scene or a texture set has several, of which one is open. The grid has them all.
static void list_images(Fixer *fixer, const Stage *stage) {
    enum { MOST_LISTED = 256 };
    const Scene *scene = stage->variants[0].scene;
    g_autoptr(GPtrArray) images = stage->content->picture_count == 0 ? scene_images(scene) : NULL;
    forget_images(fixer);
    if (!images || images->len < 2) {
        return;
    }
    g_ptr_array_set_size(images, (gint)MIN(images->len, MOST_LISTED));
    fixer->image_names = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < images->len; i++) {
        g_ptr_array_add(fixer->image_names, scene_image_name(scene, images->pdata[i]));
    }
    g_ptr_array_add(fixer->image_names, NULL);
    fixer->images = g_steal_pointer(&images);
}

static void destroy(void *self) {
    Fixer *fixer = self;
    exporting_finish(fixer);
    writing_clear(&fixer->export);
    writing_clear(&fixer->preview);
    examination_clear(&fixer->examination);
    g_clear_pointer(&fixer->host->trial.file, g_bytes_unref);
    forget_images(fixer);
    g_free(fixer->key);
    g_free(fixer->preview_key);
    g_free(fixer->command);
    g_free(fixer);
}

static void move_to(void *self, const Stage *next, bool files_changed) {
    Fixer *fixer = self;
    const char *image = stage_open_image(next);
    fixer->is_behind = true;
    if (image != fixer->image) {
        fixer->choices = (Choices){0};
        fixer->previews = fixer->has_exported = false;
        fixer->deferred = fixer->image ? 0 : fixer->deferred;
    }
    if (image != fixer->image || files_changed) {
        // The cure may no longer be needed.
        fixer->previews &= fixer->chosen < 0;
        fixer->chosen = -1;
        fixer->edition++;
    }
    fixer->image = image;
    list_images(fixer, next);
    if (!next->request.trial.file) {
        fixer->looks_green_down = image && shown_looks_green_down(next, image);
    }
}

static void step_finding(Fixer *fixer) {
    const GArray *findings = fixer_findings(fixer);
    if (findings && findings->len > 0) {
        fixer_choose(fixer, fixer->chosen + 1 < (int32_t)findings->len ? fixer->chosen + 1 : -1);
        fixer_update_recipe(fixer);
    } else {
        messages_notice(fixer->host->messages, "%s",
                        findings ? "check finds nothing wrong with this file"
                                 : fixer->examination.failure.text);
    }
}

static void do_deferred(Fixer *fixer) {
    if (fixer->deferred & DEFERRED_FINDING) {
        step_finding(fixer);
    }
    if (fixer->deferred & DEFERRED_COPY) {
        exporting_copy_command(fixer);
    }
    if (fixer->deferred & DEFERRED_EXPORT) {
        exporting_begin(fixer);
    }
    fixer->deferred = 0;
}

static void update(void *self) {
    Fixer *fixer = self;
    ToolHost *host = fixer->host;
    Examination *examination = &fixer->examination;
    examination_advance(examination);
    exporting_advance(fixer);
    // Nothing is checked until someone would see the result.
    const bool is_wanted = host->panel->open || fixer->deferred || fixer->previews;
    if (fixer->image && is_wanted && examination->edition != fixer->edition &&
        !examination->errand.is_running) {
        examination_start(examination, host->stage, fixer->image, fixer->edition);
    }
    fixer_update_recipe(fixer);
    if (fixer->image && !fixer->is_behind) {
        do_deferred(fixer);
    }
    fixer_update_preview(fixer);
    if (fixer->frames_region && host->stage->request.view == VIEW_IMAGE && fixer_chosen(fixer)) {
        region_frame(host, fixer_chosen(fixer)->region);
        fixer->frames_region = false;
        host->needs_frame = true;
    }
}

static bool takes_key(void *self, const Event *event) {
    Fixer *fixer = self;
    const Action action = keys_find(SCOPE_WINDOW, event).action;
    if (action == ACTION_RESET) {
        fixer_choose(fixer, -1);
    }
    if (action != ACTION_STEP_FINDING && action != ACTION_EXPORT) {
        return false;
    }
    if (!fixer->image) {
        messages_notice(fixer->host->messages, NO_OPEN_IMAGE);
        return true;
    }
    fixer->deferred |= action == ACTION_STEP_FINDING ? DEFERRED_FINDING
                       : event->shift                ? DEFERRED_COPY
                                                     : DEFERRED_EXPORT;
    update(fixer);
    return true;
}

static void add_image_list(Fixer *fixer, Gui *gui) {
    guint place = 0;
    if (!fixer->images) {
        return;
    }
    int32_t index = g_ptr_array_find(fixer->images, fixer->image, &place) ? (int32_t)place : -1;
    if (gui_choice(gui, "image", gui_room(gui).width,
                   (const char *const *)fixer->image_names->pdata, &index,
                   index < 0 ? fixer->image : NULL)) {
        fixer->host->plan->request.inspected = fixer->images->pdata[index];
        fixer->host->wish = WISH_RELOAD;
    }
    gui_hint(gui, "Which of its images is checked, exported and inspected", NULL);
}

static void lay_out(void *self, Gui *gui, ToolPlace place) {
    Fixer *fixer = self;
    const PanelTab tab = fixer->host->panel->tab;
    const bool is_own_tab = place == PLACE_FIX_TAB || place == PLACE_EXPORT_TAB;
    if (is_own_tab && !fixer->image) {
        gui_space(gui, 2);
        gui_paragraph(gui, THEME_DIM, NO_OPEN_IMAGE, 0);
    } else if (is_own_tab) {
        add_image_list(fixer, gui);
        (place == PLACE_FIX_TAB ? findings_lay_out_tab : export_lay_out_tab)(fixer, gui);
    } else if (place == PLACE_FOOTER && fixer->image) {
        const Finding *finding = fixer_chosen(fixer);
        if (tab == TAB_EXPORT || (tab == TAB_FIX && finding && finding->cure)) {
            export_lay_out_footer(fixer, gui);
        } else if (tab == TAB_VIEW) {
            add_image_list(fixer, gui);
            findings_lay_out_footer(fixer, gui);
        }
    }
}

const Tool FIX_TOOL = {.create = create,
                       .destroy = destroy,
                       .move_to = move_to,
                       .update = update,
                       .takes_key = takes_key,
                       .draw = region_draw,
                       .lay_out = lay_out};
